import { type Host, messageOf } from '../../host/host.ts';
import type { ProgramFile } from '../../runtimes/protocol.ts';
import { PACKAGE_FOLDER } from '../../runtimes/python/package-protocol.ts';
import type { Assets } from '../assets.ts';
import { type Package, PackageCache } from './package-cache.ts';
import { DEFAULT_INDEX, DISTRIBUTION, PackageSource, type SourceOptions } from './package-source.ts';
import { runResolver } from './run-resolver.ts';

export interface PackageOptions {
  /** The URL of the index that Python packages come from. Without one, Pyodide's distribution and PyPI. */
  readonly packageIndex?: () => string | undefined;
  /**
   * Asked before any package is downloaded. Without it, only packages in the cache can be used.
   * `index` is for showing: by default it names Pyodide's distribution as well.
   */
  readonly confirmDownload?: (request: { packages: readonly string[]; index: string }) => Promise<boolean>;
}

/** A failure is data, so that it crosses to the engine whole. */
export type Installation = { readonly files: readonly ProgramFile[] } | { readonly problem: string };

type OnProgress = SourceOptions['onProgress'];

/** Turns a function's PACKAGES into files, from the cache or, with the user's consent, from the index. */
export class PackageInstaller {
  readonly #options: PackageOptions & { readonly host: Host };
  readonly #assets: Assets;
  readonly #cache: PackageCache;

  constructor(options: PackageOptions & { readonly host: Host }, assets: Assets) {
    this.#options = options;
    this.#assets = assets;
    this.#cache = new PackageCache(options.host.packageCache);
  }

  /** Ends as soon as `stop` is aborted, whatever it is waiting for. */
  async install(
    requirements: readonly string[],
    stop: AbortSignal,
    onProgress: OnProgress,
  ): Promise<Installation> {
    const ended = new AbortController();
    const signal = AbortSignal.any([stop, ended.signal]);
    const stopped = new Promise<never>((_, reject) => {
      signal.throwIfAborted();
      signal.addEventListener('abort', () => reject(signal.reason));
    });
    const report: OnProgress = (...progress) => {
      if (!signal.aborted) onProgress(...progress);
    };
    try {
      const packages = await Promise.race([stopped, this.#find(requirements, signal, report)]);
      return { files: packages.map(({ filename, bytes }) => ({ path: PACKAGE_FOLDER + filename, bytes })) };
    } catch (error) {
      return { problem: messageOf(error) };
    } finally {
      ended.abort();
    }
  }

  async #find(
    requirements: readonly string[],
    signal: AbortSignal,
    onProgress: OnProgress,
  ): Promise<Package[]> {
    const { host, packageIndex, confirmDownload } = this.#options;
    const index = indexUrl(packageIndex?.() || DEFAULT_INDEX);
    // The distribution's URL holds Pyodide's version, on which the answer depends.
    const question = JSON.stringify([DISTRIBUTION, index, requirements]);
    onProgress('Reading packages');
    const cached = await this.#cache.answer(question);
    if (cached) return cached;

    signal.throwIfAborted();
    if (!confirmDownload)
      throw new Error(
        'downloads are not allowed here. Run it in the app, which asks first, or with udfiddle run',
      );
    onProgress('Waiting for permission to download');
    const contacted = index === DEFAULT_INDEX ? `${DISTRIBUTION} and ${index}` : index;
    if (!(await confirmDownload({ packages: requirements, index: contacted })))
      throw new Error('the download was not allowed. Run again and allow it, or name a wheel in IMPORTS');
    signal.throwIfAborted();

    const options = { index, host, assets: this.#assets, cache: this.#cache, signal, onProgress };
    const source = new PackageSource(options);
    const packages: Package[] = [];
    for (const file of await runResolver(requirements, source, options))
      packages.push(await source.file(file));
    await this.#cache.keepAnswer(question, packages);
    return packages;
  }
}

/** An index's URL without its last slash. Throws if it cannot be one. */
export function indexUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash)
    throw new Error('the package index must be an http or https URL, with no password or query');
  return (url.origin + url.pathname).replace(/\/+$/, '');
}
