// Downloads the published wheels that `npm run test:packages` serves from its loopback index. Needs pip.
import { execFileSync } from 'node:child_process';

const WHEELS = ['micropip==0.11.1', 'numpy==2.6.0'];
const TARGET = ['--python-version=3.14', '--platform=pyemscripten_2026_0_wasm32', '--only-binary=:all:'];

execFileSync(
  process.platform === 'win32' ? 'py' : 'python3',
  ['-m', 'pip', 'download', '--quiet', '--no-deps', '--dest=.cache/wheels', ...TARGET, ...WHEELS],
  { stdio: 'inherit' },
);
