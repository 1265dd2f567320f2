import type { FileContent } from '../host/memory-files.ts';

/** The sources from which everything else is rebuilt. Links, archives and examples all carry one. */
export interface WorkspaceContent {
  readonly dialect: string;
  /** By path. Text files are strings, and others are bytes. */
  readonly files: ReadonlyMap<string, FileContent>;
  /** The file on show. */
  readonly open: string | undefined;
}
