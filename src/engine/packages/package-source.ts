// The only code that requests a package's URL. It takes names, and builds or looks up each URL itself.

import { version as PYODIDE_VERSION } from 'pyodide/package.json';
import { z } from 'zod';
import { decodeText } from '../../host/files.ts';
import type { Host } from '../../host/host.ts';
import { sha256Of } from '../../host/sha256.ts';
import { canonicalName, type PackageFile } from '../../runtimes/python/package-protocol.ts';
import type { Assets } from '../assets.ts';
import type { Package, PackageCache } from './package-cache.ts';
import { type ListedWheel, listedWheels, PAGE_TYPES } from './project-page.ts';

export const DEFAULT_INDEX = 'https://pypi.org/simple';
export const DISTRIBUTION = `https://cdn.jsdelivr.net/pyodide/v${PYODIDE_VERSION}/full`;

/** The release that `resolve.py` is written for, and its hash on PyPI. Pyodide's own build has another. */
export const MICROPIP = {
  filename: 'micropip-0.11.1-py3-none-any.whl',
  sha256: '768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3',
};
const MAX_DOWNLOAD_BYTES = 256 * 2 ** 20;

const LockFile = z.object({
  packages: z.record(z.string(), z.object({ file_name: z.string(), sha256: z.string() })),
});

export interface SourceOptions {
  readonly index: string;
  readonly host: Host;
  readonly assets: Assets;
  readonly cache: PackageCache;
  readonly signal: AbortSignal;
  onProgress(detail: string, progress?: number): void;
}

/** What one installation may download: the pages of the index, the files they list, and Pyodide's distribution. */
export class PackageSource {
  readonly #options: SourceOptions;
  readonly #projects = new Map<string, ListedWheel[] | undefined>();
  readonly #files = new Map<string, Package>();
  /** Whoever names an index of their own wants no other contacted. */
  readonly usesDistribution: boolean;

  constructor(options: SourceOptions) {
    this.#options = options;
    this.usesDistribution = options.index === DEFAULT_INDEX;
  }

  /** Gives undefined if the index has no such project. */
  async project(written: string): Promise<ListedWheel[] | undefined> {
    const name = canonicalName(written);
    if (!this.#projects.has(name)) this.#projects.set(name, await this.#readProject(name));
    return this.#projects.get(name);
  }

  async file(wanted: PackageFile): Promise<Package> {
    const key = `${wanted.source}/${wanted.filename}`;
    if (!this.#files.has(key)) this.#files.set(key, await this.#readFile(wanted));
    return this.#files.get(key)!;
  }

  /** It runs in the resolver, so whatever the index says, it must be the real one. */
  async micropip(): Promise<Uint8Array> {
    const { filename } = MICROPIP;
    if (this.usesDistribution) return (await this.file({ source: 'distribution', filename })).bytes;
    const kept = await this.#options.cache.file(MICROPIP.sha256);
    if (kept) return kept;
    if (!(await this.project('micropip'))?.some((wheel) => wheel.filename === filename))
      throw new Error(`the index must offer ${filename}, which finds the other packages`);
    const { sha256, bytes } = await this.file({ source: 'index', filename });
    if (sha256 === MICROPIP.sha256 || sha256 === (await this.#built(filename))?.sha256) return bytes;
    throw new Error(`the index's ${filename} is not the one that was published`);
  }

  async #readProject(name: string): Promise<ListedWheel[] | undefined> {
    this.#options.onProgress(`Looking up ${name}`);
    const url = `${this.#options.index}/${encodeURIComponent(name)}/`;
    const response = await this.#request(url, { accept: PAGE_TYPES });
    if (response.status === 404) return undefined;
    const bytes = await readBody(response, url, () => {});
    try {
      return listedWheels(decodeText(bytes), response.headers.get('content-type') ?? '', response.url || url);
    } catch {
      throw new Error(`${url} is not a page of a package index`);
    }
  }

  async #readFile({ source, filename }: PackageFile): Promise<Package> {
    const { cache, onProgress } = this.#options;
    const listed =
      source === 'distribution' && this.usesDistribution
        ? await this.#built(filename)
        : [...this.#projects.values()].flat().find((wheel) => wheel?.filename === filename);
    if (!listed) throw new Error(`the index does not list ${filename}`);
    const kept = listed.sha256 && (await cache.file(listed.sha256));
    if (kept) return { filename, sha256: listed.sha256!, bytes: kept };

    const detail = `Downloading ${filename.split('-', 2).join(' ')}`;
    onProgress(detail, 0);
    const response = await this.#request(listed.url, {});
    const bytes = await readBody(response, filename, (progress) => onProgress(detail, progress));
    const file = { filename, sha256: await sha256Of(bytes), bytes };
    if (listed.sha256 !== undefined && listed.sha256 !== file.sha256)
      throw new Error(`${filename} does not match the SHA-256 hash that is listed for it`);
    await cache.keepFile(file);
    return file;
  }

  async #built(filename: string): Promise<{ url: string; sha256: string } | undefined> {
    const lock = await this.#options.assets.read('python/pyodide-lock.json', () => {});
    const { packages } = LockFile.parse(JSON.parse(decodeText(lock)));
    const built = Object.values(packages).find(({ file_name }) => file_name === filename);
    return built && { url: `${DISTRIBUTION}/${filename}`, sha256: built.sha256 };
  }

  async #request(url: string, headers: Record<string, string>): Promise<Response> {
    const { host, signal } = this.#options;
    try {
      return await host.fetch(url, { headers, signal, credentials: 'omit', referrerPolicy: 'no-referrer' });
    } catch {
      throw new Error(
        `${new URL(url).origin} could not be reached. Check the connection, and in a browser that the server allows cross-origin requests`,
      );
    }
  }
}

async function readBody(
  response: Response,
  name: string,
  onProgress: (progress: number) => void,
): Promise<Uint8Array> {
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  const size = Number(response.headers.get('content-length'));
  const chunks: BlobPart[] = [];
  let received = 0;
  const write = (chunk: Uint8Array<ArrayBuffer>): void => {
    received += chunk.length;
    if (Math.max(size, received) > MAX_DOWNLOAD_BYTES)
      throw new Error(`${name} is larger than the limit of ${MAX_DOWNLOAD_BYTES / 2 ** 20} MB`);
    chunks.push(chunk);
    if (size > 0) onProgress(Math.min(1, received / size));
  };
  await response.body?.pipeTo(new WritableStream({ write }));
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
