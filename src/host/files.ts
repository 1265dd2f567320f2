/** The files that a script can name. Paths are relative, with `/` between folders. */
export interface Files {
  /** A text that changes whenever the file does, or undefined if there is no such file. */
  version(path: string): Promise<string | undefined>;
  read(path: string): Promise<Uint8Array>;
  /** The paths that match a glob pattern, sorted. */
  glob(pattern: string): Promise<string[]>;
  write(path: string, bytes: Uint8Array): Promise<void>;
}

/**
 * The file that a path, stage path or URL means: the one whose own path is the longest suffix of it.
 * So `@stage/lib/f.py` and `gs://bucket/lib/f.py` both find `lib/f.py`.
 */
export async function resolvePath(
  files: Pick<Files, 'version'>,
  reference: string,
): Promise<string | undefined> {
  const parts = pathParts(reference);
  for (let first = 0; first < parts.length; first++) {
    const path = parts.slice(first).join('/');
    if ((await files.version(path)) !== undefined) return path;
    // A plain path means just what it says.
    if (!PREFIX.test(reference)) break;
  }
  return undefined;
}

const PREFIX = /^(?:@|[a-z][a-z\d+.-]*:\/\/)/i;

/** The folders and name in a reference. `..` is kept where it would leave the workspace, and then matches no file. */
export function pathParts(reference: string): string[] {
  const parts: string[] = [];
  for (const part of reference.replace(PREFIX, '').split(/[/\\]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts;
}

export function extensionOf(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

const decoder = new TextDecoder('utf-8', { fatal: true });

/** A source file's text. Throws a `TypeError` if it is not UTF-8. */
export function decodeText(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}
