import { decodeText, extensionOf } from '../../host/files.ts';
import { messageOf } from '../../host/host.ts';
import { moduleUrl } from '../../host/module-url.ts';
import type { Program, ProgramFile } from '../protocol.ts';
import type { SandboxServices } from '../runtime.ts';
import type { Compiler } from './compilers/compiler.ts';
import { exportSignatures, type Signature } from './export-signatures.ts';
import { codeFault } from './faults.ts';

export interface WasmModule {
  readonly path: string;
  readonly compiled: WebAssembly.Module;
  readonly signatures: ReadonlyMap<string, Signature>;
  /** Only for AssemblyScript source, whose types say more than the binary's. */
  readonly sourceSignatures?: ReadonlyMap<string, Signature> | undefined;
}

/** By a source file's extension. */
const COMPILER_ASSETS = new Map([
  ['ts', 'wasm/assemblyscript.js'],
  ['wat', 'wasm/wat.js'],
]);
const MAGIC = new TextEncoder().encode('\0asm');

/** Compiles a program's file, and keeps the module until that file changes. */
export class ModuleLoader {
  readonly #services: SandboxServices;
  readonly #compilers = new Map<string, Promise<Compiler>>();
  readonly #modules = new Map<string, { files: readonly ProgramFile[]; module: WasmModule }>();

  constructor(services: SandboxServices) {
    this.#services = services;
  }

  async load({ source, files }: Pick<Program, 'source' | 'files'>): Promise<WasmModule> {
    if (!('path' in source)) throw codeFault('a WebAssembly function must name a file');
    const key = JSON.stringify([source.path, ...files.map(({ path }) => path)]);
    const known = this.#modules.get(key);
    if (known?.files.every(({ bytes }, index) => sameBytes(bytes, files[index]!.bytes))) return known.module;
    const module = await this.#compile(source.path, files);
    this.#modules.set(key, { files, module });
    return module;
  }

  async #compile(path: string, files: readonly ProgramFile[]): Promise<WasmModule> {
    const asset = COMPILER_ASSETS.get(extensionOf(path));
    if (!asset) return compileBinary(path, files.find((file) => file.path === path)!.bytes);
    const sources = new Map(files.map((file) => [file.path, sourceText(file)]));
    const compilation = await (await this.#compiler(asset))(path, sources);
    if ('error' in compilation) {
      const { message, frame } = compilation.error;
      throw codeFault(`${path} does not compile: ${message}`, frame && [frame]);
    }
    return { ...compileBinary(path, compilation.binary), sourceSignatures: compilation.sourceSignatures };
  }

  #compiler(asset: string): Promise<Compiler> {
    const fetchCompiler = async (): Promise<Compiler> => {
      const code = decodeText(await this.#services.readAsset(asset));
      return (await import(/* @vite-ignore */ moduleUrl(code, asset))).default;
    };
    const compiler = this.#compilers.get(asset) ?? fetchCompiler();
    this.#compilers.set(asset, compiler);
    return compiler;
  }
}

function compileBinary(path: string, bytes: Uint8Array): WasmModule {
  if (!sameBytes(bytes.subarray(0, MAGIC.length), MAGIC)) {
    throw codeFault(
      `${path} is not a WebAssembly module. Name a .wasm file, or AssemblyScript (.ts) or WAT (.wat) source`,
    );
  }
  try {
    const compiled = new WebAssembly.Module(bytes as Uint8Array<ArrayBuffer>);
    return { path, compiled, signatures: exportSignatures(bytes, compiled) };
  } catch (error) {
    const reason = messageOf(error).replace('WebAssembly.Module(): ', '');
    throw codeFault(`${path} is not a valid WebAssembly module: ${reason}`);
  }
}

function sourceText({ path, bytes }: ProgramFile): string {
  try {
    return decodeText(bytes);
  } catch {
    throw codeFault(`${path} is not UTF-8 text`);
  }
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
