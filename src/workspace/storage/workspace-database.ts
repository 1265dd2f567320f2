import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from 'idb';
import { z } from 'zod';
import type { FileContent } from '../../host/memory-files.ts';
import { WorkspaceError } from '../workspace.ts';
import { type Manifest, type Snapshot, sameFiles } from './snapshot.ts';
import {
  decodeManifest,
  encodeManifest,
  FORMAT,
  parseStored,
  StoredManifest,
  UnreadableError,
} from './stored-format.ts';

const NAME = 'udfiddle';
const OPEN_TIMEOUT_MS = 5000;

interface Schema extends DBSchema {
  workspaces: { key: string; value: unknown };
  contents: { key: [workspace: string, revision: string]; value: unknown };
}

type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, ['workspaces', 'contents'], Mode>;

export interface WorkspaceSummary {
  readonly id: string;
  readonly name: string;
  readonly savedAt: number;
  readonly unreadable?: UnreadableError['reason'];
}

const Label = z.object({ name: z.string().catch('Unnamed'), savedAt: z.number().catch(0) });

/** Workspaces in IndexedDB: a manifest for each, and its files' contents by revision. Every change is atomic. */
export class WorkspaceDatabase {
  #connection: Promise<IDBPDatabase<Schema>> | undefined;
  #timeout!: Promise<never>;

  list(): Promise<WorkspaceSummary[]> {
    return this.#transact('readonly', async (transaction) => {
      const store = transaction.objectStore('workspaces');
      const [ids, records] = await Promise.all([store.getAllKeys(), store.getAll()]);
      return ids.map((id, index) => {
        const summary = { id, ...Label.parse(Object(records[index])) };
        try {
          parseStored(StoredManifest, records[index]);
          return summary;
        } catch (error) {
          return { ...summary, unreadable: (error as UnreadableError).reason };
        }
      });
    });
  }

  /** Contents that are in `known` are not read again. */
  read(id: string, known: readonly Snapshot[] = []): Promise<Snapshot | undefined> {
    return this.#transact('readonly', (transaction) => readSnapshot(transaction, id, known));
  }

  /** Replaces a workspace with what `change` makes of it. No other tab can write in between. */
  update<Result extends { readonly merged: Snapshot }>(
    id: string,
    known: readonly Snapshot[],
    change: (stored: Snapshot | undefined) => Result,
  ): Promise<Result> {
    return this.#transact('readwrite', async (transaction) => {
      const stored = await readSnapshot(transaction, id, known);
      const result = change(stored);
      const { merged } = result;
      const contents = transaction.objectStore('contents');
      for (const revision of stored?.contents.keys() ?? [])
        if (!merged.contents.has(revision)) await contents.delete([id, revision]);
      for (const [revision, content] of merged.contents)
        if (!stored?.contents.has(revision)) await contents.put(storable(content), [id, revision]);
      const record = { format: FORMAT, savedAt: Date.now(), ...encodeManifest(merged) };
      await transaction.objectStore('workspaces').put(record, id);
      return result;
    });
  }

  /** Refuses if another tab has saved work that `seen` lacks. */
  remove(seen: Manifest): Promise<void> {
    return this.#transact('readwrite', async (transaction) => {
      const stored = await readManifest(transaction, seen.id);
      if (stored && !sameFiles(stored, seen))
        throw new WorkspaceError('It has just been changed in another tab.');
      await transaction.objectStore('workspaces').delete(seen.id);
      await transaction.objectStore('contents').delete(IDBKeyRange.bound([seen.id], [seen.id, []]));
    });
  }

  async #transact<Mode extends 'readonly' | 'readwrite', Result>(
    mode: Mode,
    work: (transaction: Transaction<Mode>) => Promise<Result>,
  ): Promise<Result> {
    const database = await this.#connect();
    // Strict, since the journal's copy of an edit is dropped as soon as this reports success.
    const transaction = database.transaction(['workspaces', 'contents'], mode, { durability: 'strict' });
    const working = work(transaction as Transaction<Mode>).catch((error) => {
      // A throw between two requests would otherwise commit half of a change.
      if (!transaction.error) transaction.abort();
      throw error;
    });
    const [result] = await Promise.all([working, transaction.done]);
    return result;
  }

  #connect(): Promise<IDBPDatabase<Schema>> {
    if (!this.#connection) {
      this.#connection = this.#open();
      this.#connection.catch(() => this.#forget());
      // A browser may never answer. If it does so late, the connection wins the next race.
      this.#timeout = new Promise((_, reject) =>
        setTimeout(() => reject(new Error('The store does not answer.')), OPEN_TIMEOUT_MS),
      );
    }
    return Promise.race([this.#connection, this.#timeout]);
  }

  async #open(): Promise<IDBPDatabase<Schema>> {
    const database = await openDB<Schema>(NAME, FORMAT, {
      upgrade(created) {
        created.createObjectStore('workspaces');
        created.createObjectStore('contents');
      },
      // A newer release, in another tab, waits for this connection to close.
      blocking: () => {
        database.close();
        this.#forget();
      },
      terminated: () => this.#forget(),
    }).catch((error) => {
      throw error.name === 'VersionError' ? new UnreadableError('newer') : error;
    });
    return database;
  }

  #forget(): void {
    this.#connection = undefined;
  }
}

async function readManifest(
  transaction: Transaction<IDBTransactionMode>,
  id: string,
): Promise<Manifest | undefined> {
  const record = await transaction.objectStore('workspaces').get(id);
  return record === undefined ? undefined : decodeManifest(parseStored(StoredManifest, record));
}

async function readSnapshot(
  transaction: Transaction<IDBTransactionMode>,
  id: string,
  known: readonly Snapshot[],
): Promise<Snapshot | undefined> {
  const manifest = await readManifest(transaction, id);
  if (!manifest) return undefined;
  const read = async (revision: string): Promise<[string, FileContent]> => {
    const content =
      known.find(({ contents }) => contents.has(revision))?.contents.get(revision) ??
      (await transaction.objectStore('contents').get([id, revision]));
    if (typeof content !== 'string' && !(content instanceof Uint8Array)) throw new UnreadableError('damaged');
    return [revision, content];
  };
  return { ...manifest, contents: new Map(await Promise.all([...manifest.files.values()].map(read))) };
}

/** IndexedDB would store all of the buffer under a view, and refuses a shared one. */
function storable(content: FileContent): FileContent {
  if (typeof content === 'string') return content;
  const ownsBuffer = content.buffer instanceof ArrayBuffer && content.buffer.byteLength === content.length;
  return ownsBuffer ? content : new Uint8Array(content);
}
