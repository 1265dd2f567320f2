// One model, and so one undo stack, for each text file that has been looked at, kept equal to the workspace's file.
import { commonEnds } from '../../../language/text-change.ts';
import type { Location, SourceFile, Span } from '../../../sql/source.ts';
import { locate, offsetAt } from '../../../sql/source.ts';
import { useWorkspace, writeFile } from '../../workspace/workspace-store.ts';
import { monaco } from './monaco.ts';

type Model = monaco.editor.ITextModel;

interface Entry {
  readonly model: Model;
  /**
   * The file as the workspace has it. A model drops a byte-order mark and evens out line endings, so its offsets
   * may differ from these. Lines and columns never do.
   */
  file: SourceFile;
}

const BOM = '\uFEFF';
const entries = new Map<string, Entry>();
let following = false;

export function modelFor(path: string): Model | undefined {
  const known = entries.get(path);
  if (known) return known.model;
  const { id, files } = useWorkspace.getState();
  const text = files.get(path);
  if (typeof text !== 'string') return undefined;
  const uri = monaco.Uri.from({ scheme: 'workspace', authority: id, path: `/${path}` });
  const entry: Entry = { model: monaco.editor.createModel(text, undefined, uri), file: { path, text } };
  // Left alone, a new file would get the line ending of the platform.
  if (!text.includes('\r')) entry.model.setEOL(monaco.editor.EndOfLineSequence.LF);
  entries.set(path, entry);
  entry.model.onDidChangeContent(() => {
    if (following) return;
    entry.file = { path, text: (entry.file.text.startsWith(BOM) ? BOM : '') + entry.model.getValue() };
    writeFile(path, entry.file.text);
  });
  return entry.model;
}

export function pathOf(uri: monaco.Uri): string {
  return uri.path.slice(1);
}

export function fileOf(model: Model): SourceFile {
  return entries.get(pathOf(model.uri))!.file;
}

export function offsetIn(model: Model, { lineNumber, column }: monaco.IPosition): number {
  return offsetAt(fileOf(model), { line: lineNumber, column });
}

export function spanIn(model: Model, range: monaco.Range): Span {
  return { start: offsetIn(model, range.getStartPosition()), end: offsetIn(model, range.getEndPosition()) };
}

export function rangeAt({ line, column, endLine, endColumn }: Location): monaco.Range {
  return new monaco.Range(line, column, endLine, endColumn);
}

export function rangeIn(model: Model, span: Span): monaco.Range {
  return rangeAt(locate(fileOf(model), span));
}

/** The one edit that turns a model's text into another, as small as it can be so that cursors stay put. */
function editTo(model: Model, text: string): monaco.editor.IIdentifiedSingleEditOperation {
  const before = model.getValue();
  const after = text.replace(/^\uFEFF/, '').replace(/\r\n?|\n/g, model.getEOL());
  let { head, tail } = commonEnds(before, after);
  // Monaco splits neither a CRLF nor a surrogate pair.
  if (/[\r\uD800-\uDBFF]/.test(before[head - 1] ?? '')) head--;
  if (tail > 0 && /[\n\uDC00-\uDFFF]/.test(before.at(-tail)!)) tail--;
  const range = monaco.Range.fromPositions(
    model.getPositionAt(head),
    model.getPositionAt(before.length - tail),
  );
  return { range, text: after.slice(head, after.length - tail) };
}

function follow(entry: Entry, text: string): void {
  const { model } = entry;
  const { CRLF, LF } = monaco.editor.EndOfLineSequence;
  entry.file = { path: entry.file.path, text };
  following = true;
  model.pushStackElement();
  model.pushEOL(text.includes('\r\n') ? CRLF : LF);
  model.pushEditOperations(null, [editTo(model, text)], () => null);
  model.pushStackElement();
  following = false;
}

useWorkspace.subscribe(({ id, files }, before) => {
  for (const [path, entry] of entries) {
    const text = files.get(path);
    if (id !== before.id || typeof text !== 'string') {
      entry.model.dispose();
      entries.delete(path);
    } else if (text !== entry.file.text) follow(entry, text);
  }
});
