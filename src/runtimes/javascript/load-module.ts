import { type Program as Ast, parse } from 'acorn';
import { baseName, decodeText, extensionOf, pathParts } from '../../host/files.ts';
import { moduleUrl } from '../../host/module-url.ts';
import type { Program, ProgramFile } from '../protocol.ts';
import { FaultError } from '../runtime.ts';
import { codeFault, sourceLabel } from './traceback.ts';

export type Exports = Readonly<Record<string, unknown>>;

let loads = 0;

/** Runs a program's code as an ES module, which may import the files that its IMPORTS names. */
export async function loadModule({ source, files }: Program): Promise<Exports> {
  const linker = new Linker(files, ++loads);
  const url = 'text' in source ? linker.link(source.text, undefined) : linker.linkFile(source.path);
  try {
    return await import(/* @vite-ignore */ url);
  } catch (error) {
    throw codeFault(error);
  }
}

/** Makes a `data:` URL of each module, since the sandbox can import nothing else. */
class Linker {
  readonly #files: readonly ProgramFile[];
  readonly #load: number;
  readonly #urls = new Map<string, string | undefined>();

  constructor(files: readonly ProgramFile[], load: number) {
    this.#files = files;
    this.#load = load;
  }

  linkFile(path: string): string {
    if (!this.#urls.has(path)) {
      this.#urls.set(path, undefined);
      this.#urls.set(path, this.link(this.#moduleText(path), path));
    }
    return this.#urls.get(path) ?? fail(`${path} imports itself, directly or through another file`);
  }

  link(code: string, path: string | undefined): string {
    let linked = code;
    for (const node of parseModule(code, path).body.toReversed()) {
      if (!('source' in node) || !node.source) continue;
      const { value, start, end, loc } = node.source;
      const file =
        this.#find(String(value), path) ??
        fail(
          `cannot import '${value}': only workspace files that IMPORTS names can be imported`,
          path,
          loc?.start,
        );
      linked = `${linked.slice(0, start)}${JSON.stringify(this.linkFile(file.path))}${linked.slice(end)}`;
    }
    // The load's number makes the URL new, so that each load starts with fresh module state.
    return moduleUrl(`${linked}\n// ${this.#load}`, sourceLabel(path));
  }

  #moduleText(path: string): string {
    try {
      const text = decodeText(this.#files.find((file) => file.path === path)!.bytes);
      return extensionOf(path) === 'json' ? `export default JSON.parse(${JSON.stringify(text)});` : text;
    } catch {
      return fail(`${path} is not UTF-8 text`);
    }
  }

  /** An import may give a path from the importing file, a path from the workspace's root, or just the name. */
  #find(specifier: string, importer: string | undefined): ProgramFile | undefined {
    const fromRoot = pathParts(specifier).join('/');
    const fromImporter = pathParts(`${importer ?? ''}/../${specifier}`).join('/');
    return (
      this.#files.find(({ path }) => path === fromImporter) ??
      this.#files.find(({ path }) => fromRoot === path || fromRoot.endsWith(`/${path}`)) ??
      this.#files.find(({ path }) => baseName(path) === fromRoot)
    );
  }
}

type AcornPosition = { line: number; column: number };

/** A failed `import()` gives no position, so the syntax is checked first. */
function parseModule(code: string, path: string | undefined): Ast {
  try {
    return parse(code, { ecmaVersion: 'latest', sourceType: 'module', locations: true });
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: AcornPosition };
    return fail(`SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, '')}`, path, loc);
  }
}

function fail(message: string, path?: string, at?: AcornPosition): never {
  const frames = at ? [{ name: '<module>', path, line: at.line, column: at.column + 1 }] : [];
  throw new FaultError({ stage: 'code', message, frames });
}
