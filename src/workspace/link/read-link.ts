import { Inflate } from 'fflate';
import { isValid, toUint8Array } from 'js-base64';
import { z } from 'zod';
import { decodeText } from '../../host/files.ts';
import type { FileContent } from '../../host/memory-files.ts';
import { feed } from '../archive/feed.ts';
import { bytesOf, contentOf, fileKind } from '../file-kind.ts';
import { normalizeContent } from '../paths.ts';
import { firstScript } from '../scripts.ts';
import { type WorkspaceContent, WorkspaceError } from '../workspace.ts';
import { checkFileCount, checkJsonSize, LINK_VERSION } from './link-format.ts';

/** What follows the payload, such as the full stop of the sentence that held the link, is ignored. */
const LINK = /^#v(\d+)(?:=|%3D)([\w-]*)/i;
/** What a mail tool adds when it wraps a long line. */
const WRAPPING = /\s|%(?:0A|0D|20)/gi;

const Payload = z.object({
  dialect: z.string(),
  open: z.string().nullish(),
  // Not `z.record`, which would drop a file named `__proto__`.
  files: z.custom<object>((files) => typeof files === 'object' && files !== null && !Array.isArray(files)),
});

const Entries = z.array(
  z.tuple([z.string(), z.union([z.string(), z.object({ base64: z.string().refine(isValid) })])]),
);

/** A link that a later release may be able to open. */
export class NewerLinkError extends WorkspaceError {}

export function isLink(hash: string): boolean {
  return LINK.test(hash);
}

/** Reads the part of a link from its `#`. Throws a `WorkspaceError` that says why it cannot. */
export async function readLink(hash: string, dialects: readonly string[]): Promise<WorkspaceContent> {
  const [, version, packed = ''] = LINK.exec(hash.replace(WRAPPING, '')) ?? [];
  if (Number(version) > LINK_VERSION) throw new NewerLinkError('It was made by a newer version of UDFiddle.');
  if (Number(version) !== LINK_VERSION) throw damaged();

  const payload = Payload.safeParse(await unpack(packed)).data;
  if (!payload) throw new WorkspaceError('It is damaged: it does not give a dialect and files.');
  const { dialect, open } = payload;
  if (!dialects.includes(dialect)) {
    const name = dialect.slice(0, 40).replace(/[^\w-]/g, '?');
    throw new NewerLinkError(
      `It is for the dialect “${name}”, which this version of UDFiddle does not have. It has ${dialects.join(', ')}.`,
    );
  }
  const content = normalizeContent({ dialect, files: filesOf(payload.files), open: open ?? undefined });
  const paths = [...content.files.keys()];
  return {
    ...content,
    files: new Map([...content.files].map(([path, file]) => [path, asHeld(path, file)])),
    open: content.open ?? firstScript(paths) ?? paths[0],
  };
}

function damaged(): WorkspaceError {
  return new WorkspaceError(
    'It is cut short or damaged. Chat and mail tools can cut a long link, so ask for it again, or for a zip.',
  );
}

async function unpack(packed: string): Promise<unknown> {
  const pieces: BlobPart[] = [];
  let size = 0;
  const inflater = new Inflate((piece) => {
    size += piece.length;
    checkJsonSize(size);
    pieces.push(piece as BlobPart);
  });
  try {
    await feed(inflater, toUint8Array(packed));
    return JSON.parse(decodeText(new Uint8Array(await new Blob(pieces).arrayBuffer())));
  } catch (error) {
    throw error instanceof WorkspaceError ? error : damaged();
  }
}

function filesOf(files: object): Map<string, FileContent> {
  const count = Object.keys(files).length;
  if (count === 0) throw new WorkspaceError('It holds no files.');
  checkFileCount(count);
  try {
    const entries = Entries.parse(Object.entries(files));
    return new Map(
      entries.map(([path, file]) => [path, typeof file === 'string' ? file : toUint8Array(file.base64)]),
    );
  } catch {
    throw new WorkspaceError('It is damaged: one of its files is neither text nor base64.');
  }
}

/** Whichever way a link spells a file, the workspace holds it as if it had been added from disk. */
function asHeld(path: string, file: FileContent): FileContent {
  return typeof file === 'string' && fileKind(path) !== 'data' ? file : contentOf(path, bytesOf(file));
}
