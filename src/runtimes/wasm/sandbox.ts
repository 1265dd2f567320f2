import type { Port } from '../../host/host.ts';
import { serveSandbox } from '../serve-sandbox.ts';
import { createWasmRuntime } from './wasm-runtime.ts';

export default function start(port: Port): void {
  serveSandbox(port, createWasmRuntime);
}
