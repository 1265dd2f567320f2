import { z } from 'zod';
import { decodeText } from '../../host/files.ts';
import type { ByteCache } from '../../host/host.ts';
import { sha256Of } from '../../host/sha256.ts';

export interface Package {
  readonly filename: string;
  readonly sha256: string;
  readonly bytes: Uint8Array;
}

const Resolution = z.array(z.object({ filename: z.string(), sha256: z.hash('sha256') }));
const encoder = new TextEncoder();

/**
 * Keeps files by their hash, and which files answered each question. An entry that is damaged, or that could
 * not be stored, costs only a download.
 */
export class PackageCache {
  readonly #store: ByteCache;

  constructor(store: ByteCache) {
    this.#store = store;
  }

  async file(sha256: string): Promise<Uint8Array | undefined> {
    // The hash may come from an index, and becomes part of a path.
    if (!z.hash('sha256').safeParse(sha256).success) return undefined;
    const bytes = await this.#store.get(`file-${sha256}`).catch(() => undefined);
    return bytes && (await sha256Of(bytes)) === sha256 ? bytes : undefined;
  }

  async keepFile({ sha256, bytes }: Package): Promise<void> {
    await this.#store.put(`file-${sha256}`, bytes).catch(() => {});
  }

  /** Only if every file of the answer is here. */
  async answer(question: string): Promise<Package[] | undefined> {
    const entries = await this.#store
      .get(await answerKey(question))
      .then((bytes) => bytes && Resolution.parse(JSON.parse(decodeText(bytes))))
      .catch(() => undefined);
    if (!entries) return undefined;
    const packages: Package[] = [];
    for (const entry of entries) {
      const bytes = await this.file(entry.sha256);
      if (!bytes) return undefined;
      packages.push({ ...entry, bytes });
    }
    return packages;
  }

  async keepAnswer(question: string, packages: readonly Package[]): Promise<void> {
    const entries = packages.map(({ filename, sha256 }) => ({ filename, sha256 }));
    await this.#store.put(await answerKey(question), encoder.encode(JSON.stringify(entries))).catch(() => {});
  }
}

async function answerKey(question: string): Promise<string> {
  return `answer-${await sha256Of(encoder.encode(question))}`;
}
