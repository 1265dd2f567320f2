import type { Port } from '../../host/host.ts';
import { serveSandbox } from '../serve-sandbox.ts';
import { createPythonRuntime } from './python-runtime.ts';

export default function start(port: Port): void {
  serveSandbox(port, createPythonRuntime);
}
