import type { FileContent } from '../host/memory-files.ts';
import { WorkspaceError } from './workspace.ts';

const MEGABYTE = 1_000_000;

/** The open workspace is held in memory, and DuckDB needs room for its own copy of the data. */
export const MAX_FILE_BYTES = 250 * MEGABYTE;
export const MAX_WORKSPACE_BYTES = 500 * MEGABYTE;
export const MAX_FILES = 2000;

export function checkFileSize(path: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES)
    throw new WorkspaceError(`${path} is larger than ${formatSize(MAX_FILE_BYTES)}, the limit for a file.`);
}

export function checkWorkspaceSize(files: number, bytes: number): void {
  if (files > MAX_FILES) throw new WorkspaceError(`A workspace holds at most ${MAX_FILES} files.`);
  if (bytes > MAX_WORKSPACE_BYTES)
    throw new WorkspaceError(`A workspace holds at most ${formatSize(MAX_WORKSPACE_BYTES)}.`);
}

/** Text counts by its characters, which is near enough. */
export function totalSize(files: ReadonlyMap<string, FileContent>): number {
  return [...files.values()].reduce((total, { length }) => total + length, 0);
}

export function formatSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  const [unit, size] = bytes < 999_500 ? ['kB', bytes / 1000] : ['MB', bytes / MEGABYTE];
  return `${Number(size.toFixed(size < 10 ? 1 : 0))} ${unit}`;
}
