import { parentPort, workerData } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { moduleUrl } from '../host/module-url.ts';

// As in a browser, a stray rejection or a timer's exception in user code does not end the worker.
process.on('unhandledRejection', () => {});
process.on('uncaughtException', () => {});

const { default: start } = await import(/* @vite-ignore */ moduleUrl(workerData, 'sandbox'));
start(nodeEndpoint(parentPort!));
