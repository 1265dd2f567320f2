// A compiler is an asset of its own, whose default export is a `Compiler`. It shares only types with the sandbox.
import type { CodeFrame } from '../../protocol.ts';
import type { Signature } from '../export-signatures.ts';

export interface CompileError {
  readonly message: string;
  readonly frame?: CodeFrame | undefined;
}

export type Compilation =
  | {
      readonly binary: Uint8Array;
      /** The exports' types in the source language, if those say more than the binary's. */
      readonly sourceSignatures?: ReadonlyMap<string, Signature>;
    }
  | { readonly error: CompileError };

/** `sources` holds the text of the file at `path`, and of those that it may import. */
export type Compiler = (path: string, sources: ReadonlyMap<string, string>) => Promise<Compilation>;
