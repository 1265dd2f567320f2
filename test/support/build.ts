import { execSync } from 'node:child_process';

/** The engine runs in workers, which need built files. */
export default function setup() {
  execSync('npm run --silent build:engine', { stdio: 'inherit' });
}
