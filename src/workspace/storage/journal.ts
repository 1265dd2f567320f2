import { fromUint8Array, toUint8Array } from 'js-base64';
import { z } from 'zod';
import type { FileContent } from '../../host/memory-files.ts';
import { type Merge, merge } from './merge.ts';
import { emptied, type Manifest, type Snapshot } from './snapshot.ts';
import {
  decodeManifest,
  encodeManifest,
  FORMAT,
  parseStored,
  Revisions,
  StoredManifest,
} from './stored-format.ts';

const PREFIX = 'udfiddle-journal:';

/** Characters of content in one entry. Browsers allow a site about five million in all. */
const BUDGET = 1_000_000;

/** What a tab has changed in a workspace, and the database has not yet confirmed. */
export interface Changes {
  /** Missing for a workspace that was never saved. */
  readonly base: Manifest | undefined;
  readonly local: Snapshot;
  /** The revisions, by path, of a save that is under way, which may or may not outlive the tab. */
  readonly sending: ReadonlyMap<string, string> | undefined;
}

const Entry = z.object({
  base: z.optional(StoredManifest),
  local: StoredManifest,
  sending: Revisions,
  contents: z.array(z.tuple([z.string(), z.union([z.string(), z.object({ base64: z.base64() })])])),
});

/**
 * Covers the time between a keystroke and the commit of its transaction, which a reload or crash would abort.
 * Web Storage takes a write before the keystroke's handler returns. Each tab has its own keys.
 */
export class Journal {
  readonly #storage: () => Storage;
  readonly #tab: string;

  /** Where storage is blocked, even asking for it throws. */
  constructor(storage: () => Storage, tab: string) {
    this.#storage = storage;
    this.#tab = tab;
  }

  /** Says whether all of the changes were recorded. */
  record({ base, local, sending }: Changes): boolean {
    const isChanged = (path: string): boolean => base?.files.get(path) !== local.files.get(path);
    const changedIn = (files: ReadonlyMap<string, string>): [string, string][] =>
      [...files].filter(([path]) => isChanged(path));
    const stored = new Set(base?.files.values());
    const unsaved = [...local.contents].filter(([revision]) => !stored.has(revision));
    const contents = withinBudget(unsaved);
    const entry: z.output<typeof Entry> = {
      base: base && { ...encodeManifest(base), files: changedIn(base.files) },
      local: { ...encodeManifest(local), files: changedIn(local.files) },
      sending: sending ? changedIn(sending) : [],
      contents,
    };
    try {
      this.#storage().setItem(this.#key(local.id), JSON.stringify({ format: FORMAT, ...entry }));
      return contents.length === unsaved.length;
    } catch {
      return false;
    }
  }

  clear(workspace: string): void {
    this.remove(this.#key(workspace));
  }

  /** The entries of other tabs, which may still be open. */
  others(): { key: string; tab: string }[] {
    const keys = this.#attempt((storage) =>
      Array.from({ length: storage.length }, (_, at) => storage.key(at)!),
    );
    return (keys ?? [])
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => ({ key, tab: key.split(':')[1]! }))
      .filter(({ tab }) => tab !== this.#tab);
  }

  /** Gives nothing for an entry that is gone, or that this release cannot read. */
  read(key: string): Changes | undefined {
    return this.#attempt((storage) => {
      const entry = parseStored(Entry, JSON.parse(storage.getItem(key) ?? 'null'));
      const contents = new Map<string, FileContent>();
      for (const [revision, content] of entry.contents)
        contents.set(revision, typeof content === 'string' ? content : toUint8Array(content.base64));
      return {
        base: entry.base && decodeManifest(entry.base),
        local: { ...decodeManifest(entry.local), contents },
        sending: new Map(entry.sending),
      };
    });
  }

  remove(key: string): void {
    this.#attempt((storage) => storage.removeItem(key));
  }

  #key(workspace: string): string {
    return `${PREFIX}${this.#tab}:${workspace}`;
  }

  #attempt<Result>(action: (storage: Storage) => Result): Result | undefined {
    try {
      return action(this.#storage());
    } catch {
      return undefined;
    }
  }
}

/** Typed text goes first, since an added file can be added again. */
function withinBudget(contents: [string, FileContent][]): z.output<typeof Entry>['contents'] {
  const rank = (content: FileContent): number => content.length + (typeof content === 'string' ? 0 : BUDGET);
  let room = BUDGET;
  return contents
    .toSorted(([, a], [, b]) => rank(a) - rank(b))
    .flatMap(([revision, content]) => {
      const isText = typeof content === 'string';
      const size = isText ? content.length : (content.length * 4) / 3;
      if (size > room) return [];
      room -= size;
      return [[revision, isText ? content : { base64: fromUint8Array(content) }]];
    });
}

/** Applies a closed tab's changes to what is stored. `lost` names the files whose changes were too large to record. */
export function replay(changes: Changes, stored: Snapshot): Merge & { readonly lost: string[] } {
  const base = changes.base ?? emptied(changes.local);
  const baseFiles = new Map(base.files);
  for (const [path, revision] of changes.sending ?? [])
    if (stored.files.get(path) === revision) baseFiles.set(path, revision);

  const files = new Map(changes.local.files);
  const lost = [...files]
    .filter(([, revision]) => !changes.local.contents.has(revision) && !stored.contents.has(revision))
    .map(([path]) => path);
  for (const path of lost) {
    files.delete(path);
    baseFiles.delete(path);
  }
  return { ...merge({ ...base, files: baseFiles }, { ...changes.local, files }, stored), lost };
}
