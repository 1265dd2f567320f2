import type { FileContent } from '../host/memory-files.ts';

/** The sources from which everything else is rebuilt. Links, archives and examples all carry one. */
export interface WorkspaceContent {
  readonly dialect: string;
  /** By path. Text files are strings, and others are bytes. */
  readonly files: ReadonlyMap<string, FileContent>;
  /** Those that hold a file need not be listed. */
  readonly folders?: readonly string[];
  /** The file on show. */
  readonly open: string | undefined;
}

export interface Workspace extends WorkspaceContent {
  readonly id: string;
  readonly name: string;
  /** All of them, sorted. */
  readonly folders: readonly string[];
  /** The paths of the editor's tabs. */
  readonly tabs: readonly string[];
}

/** A refusal whose message is written for the user. */
export class WorkspaceError extends Error {}
