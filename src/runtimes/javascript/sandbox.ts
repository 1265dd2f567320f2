import type { Port } from '../../host/host.ts';
import { serveSandbox } from '../serve-sandbox.ts';
import { createJavaScriptRuntime } from './javascript-runtime.ts';

export default function start(port: Port): void {
  serveSandbox(port, createJavaScriptRuntime);
}
