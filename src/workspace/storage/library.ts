import type { Workspace } from '../workspace.ts';
import { type Changes, type Journal, replay } from './journal.ts';
import { type Merge, merge, rebase } from './merge.ts';
import { emptied, type Snapshot, sameManifest, snapshotOf, workspaceOf } from './snapshot.ts';
import { UnreadableError } from './stored-format.ts';
import type { WorkspaceDatabase, WorkspaceSummary } from './workspace-database.ts';

const RETRY_MS = 4000;
const STALLED_MS = 15_000;

export type SaveProblem = 'full' | 'blocked' | UnreadableError['reason'];

export interface SaveStatus {
  /** `deleted` means that another tab deleted the open workspace. Any change to it saves it again. */
  readonly state: 'saved' | 'saving' | 'deleted' | SaveProblem;
  /** Whether to warn before the page closes. */
  readonly atRisk: boolean;
}

export interface LibraryOptions {
  readonly database: WorkspaceDatabase;
  readonly journal: Journal;
  /** Tells other tabs that the database has changed. */
  announce(): void;
  /** The open workspace was changed by something other than `edit`. */
  onChange(workspace: Workspace): void;
  onStatus(status: SaveStatus): void;
  onConflict(path: string, copy: string): void;
  /** A tab closed with changes to these files that were not saved, and were too large for its journal. */
  onLost(paths: readonly string[]): void;
}

/** A workspace in memory. `base` is the stored version from which `local` descends. */
interface Draft extends Changes {
  base: Snapshot | undefined;
  local: Snapshot;
  sending: Snapshot['files'] | undefined;
  journaled?: boolean;
  deleted?: boolean;
  problem?: SaveProblem | undefined;
}

const isUnsaved = ({ base, local }: Draft): boolean => !base || !sameManifest(base, local);

/** All workspaces. Holds the open one in memory, and any other for as long as it cannot be saved. */
export class Library {
  readonly #options: LibraryOptions;
  readonly #drafts = new Map<string, Draft>();
  readonly #orphans = new Set<string>();
  #openId: string | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #nextSync: Promise<void> | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(options: LibraryOptions) {
    this.#options = options;
  }

  /** Takes the open workspace, new or changed. It is in the journal when this returns, and is saved soon after. */
  edit(workspace: Workspace): void {
    const known = this.#drafts.get(workspace.id);
    const local = snapshotOf(workspace, known?.local);
    if (known && this.#openId === workspace.id && sameManifest(known.local, local)) return;
    const draft = known ?? this.#hold(undefined, local);
    this.#openId = workspace.id;
    draft.local = local;
    this.#record(draft);
    // A store that is failing is tried on a timer, not at every keystroke.
    if (!draft.problem) void this.sync();
  }

  /** Reads a workspace, and hands it to `onChange` as the open one. Says whether it exists. */
  open(id: string): Promise<boolean> {
    return this.#enqueue(async () => {
      await this.#adoptOrphans();
      const draft = await this.#load(id);
      if (!draft) return false;
      this.#openId = id;
      this.#options.onChange(workspaceOf(draft.local));
      void this.sync();
      return true;
    });
  }

  /** Latest first. */
  async list(): Promise<WorkspaceSummary[]> {
    const stored = await this.#options.database.list().catch(() => []);
    const summaries = new Map(stored.map((summary) => [summary.id, summary]));
    for (const [id, draft] of this.#drafts)
      if (isUnsaved(draft) || !summaries.has(id))
        summaries.set(id, { id, name: draft.local.name, savedAt: Date.now() });
    return [...summaries.values()].sort((a, b) => b.savedAt - a.savedAt);
  }

  unsaved(): Workspace[] {
    return [...this.#drafts.values()].filter(isUnsaved).map(({ local }) => workspaceOf(local));
  }

  /** Deletes the open workspace, and gives it as it was. */
  removeOpen(): Promise<Workspace> {
    const id = this.#openId!;
    return this.#enqueue(async () => {
      const draft = this.#drafts.get(id)!;
      if (draft.base) await this.#options.database.remove(draft.base);
      this.#drafts.delete(id);
      this.#options.journal.clear(id);
      this.#options.announce();
      return workspaceOf(draft.local);
    });
  }

  /** Saves the open workspace again, after another tab deleted it. */
  keepOpen(): void {
    const draft = this.#drafts.get(this.#openId!);
    if (!draft?.deleted) return;
    draft.base = undefined;
    this.#record(draft);
    void this.sync();
  }

  /** Takes over a journal entry whose tab has closed. */
  adopt(key: string): Promise<void> {
    this.#orphans.add(key);
    return this.sync();
  }

  /** Saves what is unsaved, and takes in what other tabs have saved. Calls made meanwhile share the next round. */
  sync(): Promise<void> {
    this.#nextSync ??= this.#enqueue(async () => {
      this.#nextSync = undefined;
      clearTimeout(this.#retry);
      await this.#adoptOrphans();
      for (const [id, draft] of this.#drafts) {
        await this.#exchange(draft);
        if (id !== this.#openId && !isUnsaved(draft)) this.#drafts.delete(id);
      }
      if ([...this.#drafts.values()].some(({ problem }) => problem))
        this.#retry = setTimeout(() => this.sync(), RETRY_MS);
    });
    return this.#nextSync;
  }

  async #exchange(draft: Draft): Promise<void> {
    const sent = draft.local;
    const base = draft.base ?? emptied(sent);
    const stalled = setTimeout(() => this.#fail(draft, 'blocked'), STALLED_MS);
    try {
      let result: Merge | undefined;
      if (isUnsaved(draft)) {
        draft.sending = sent.files;
        result = await this.#options.database.update(sent.id, [base, sent], (stored) =>
          stored ? merge(base, sent, stored) : { merged: sent, copies: new Map() },
        );
        this.#options.announce();
      } else {
        const stored = await this.#options.database.read(sent.id, [base]);
        result = stored && merge(base, sent, stored);
      }
      Object.assign(draft, {
        base: result?.merged ?? base,
        deleted: !result,
        sending: undefined,
        problem: undefined,
      });
      if (result) this.#apply(draft, rebase(sent, draft.local, result));
      this.#record(draft);
      if (isUnsaved(draft)) void this.sync();
    } catch (error) {
      draft.sending = undefined;
      this.#fail(draft, problemOf(error));
    } finally {
      clearTimeout(stalled);
    }
  }

  /** Orphans become unsaved changes of this tab, so they are on show even while the store refuses them. */
  async #adoptOrphans(): Promise<void> {
    const { journal, onLost } = this.#options;
    for (const key of this.#orphans) {
      const changes = journal.read(key);
      if (changes) {
        const stored = await this.#load(changes.local.id).catch(() => 'unreadable' as const);
        // These changes have to wait for the files that they apply to.
        if (stored === 'unreadable' && changes.base) continue;
        const draft = typeof stored === 'object' ? stored : this.#hold(undefined, emptied(changes.local));
        const replayed = replay(changes, draft.local);
        this.#apply(draft, replayed);
        journal.remove(key);
        this.#record(draft);
        if (replayed.lost.length > 0) onLost(replayed.lost);
      }
      this.#orphans.delete(key);
    }
  }

  async #load(id: string): Promise<Draft | undefined> {
    if (this.#drafts.has(id)) return this.#drafts.get(id);
    const stored = await this.#options.database.read(id);
    return stored && this.#hold(stored, stored);
  }

  #hold(base: Snapshot | undefined, local: Snapshot): Draft {
    const draft = { base, local, sending: undefined };
    this.#drafts.set(local.id, draft);
    return draft;
  }

  #apply(draft: Draft, { merged, copies }: Merge): void {
    if (sameManifest(draft.local, merged)) return;
    draft.local = merged;
    if (merged.id === this.#openId) this.#options.onChange(workspaceOf(merged));
    for (const [path, copy] of copies) this.#options.onConflict(path, copy);
  }

  #record(draft: Draft): void {
    if (isUnsaved(draft)) draft.journaled = this.#options.journal.record(draft);
    else this.#options.journal.clear(draft.local.id);
    this.#report();
  }

  #fail(draft: Draft, problem: SaveProblem): void {
    draft.problem = problem;
    this.#report();
  }

  #report(): void {
    const unsaved = [...this.#drafts.values()].filter(isUnsaved);
    const problem = unsaved.find((draft) => draft.problem)?.problem;
    const atRest = this.#drafts.get(this.#openId!)?.deleted ? 'deleted' : 'saved';
    this.#options.onStatus({
      state: problem ?? (unsaved.length > 0 ? 'saving' : atRest),
      atRisk: problem !== undefined || unsaved.some(({ journaled }) => !journaled),
    });
  }

  #enqueue<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }
}

function problemOf(error: unknown): SaveProblem {
  if (error instanceof UnreadableError) return error.reason;
  return (error as Error | undefined)?.name === 'QuotaExceededError' ? 'full' : 'blocked';
}
