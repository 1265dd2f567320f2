// What the installer says to its resolver, and how the packages that it finds reach a program.
import type { ToSandbox } from '../protocol.ts';

/** Downloaded packages are among a program's files, in this folder, which no workspace path can name. */
export const PACKAGE_FOLDER = '/packages/';

/** Names compare equal whatever their case and punctuation, as in PEP 503. */
export function canonicalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

/** The resolver knows files only by name. It never sees a URL, and cannot ask for one. */
export interface PackageFile {
  readonly source: 'index' | 'distribution';
  readonly filename: string;
}

/** One file on a project's page of the index. */
export interface Release {
  readonly filename: string;
  readonly requiresPython: string;
  readonly yanked: boolean;
}

export type ToResolver =
  | {
      readonly op: 'resolve';
      readonly requirements: readonly string[];
      readonly micropip: Uint8Array;
      /** Whether Pyodide's distribution is searched before the index. */
      readonly useDistribution: boolean;
    }
  | Extract<ToSandbox, { op: 'asset' }>
  /** Without `releases`, the index has no such project. */
  | { readonly op: 'project'; readonly name: string; readonly releases: readonly Release[] | undefined }
  | { readonly op: 'wheel'; readonly name: string; readonly bytes: Uint8Array };

export type FromResolver =
  /** Answered by a message with the same `op` and `name`. */
  | { readonly op: 'asset' | 'project' | 'wheel'; readonly name: string }
  /** A file comes after those that it depends on. */
  | { readonly op: 'resolved'; readonly files: readonly PackageFile[] }
  | { readonly op: 'failed'; readonly message: string };
