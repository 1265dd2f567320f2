// The places that other features have marked, kept right as the files change.
import { create } from 'zustand';
import type { Failure } from '../../engine/api.ts';
import { movedLocation } from '../../language/text-change.ts';
import type { Location } from '../../sql/source.ts';
import { useRun } from '../run/run-store.ts';
import { useWorkspace } from '../workspace/workspace-store.ts';

export interface GutterMark {
  readonly location: Location;
  readonly tone: 'pass' | 'fail';
  /** Shown on hover. */
  readonly label: string;
}

interface Marks {
  /** Those of the latest run. */
  readonly failures: readonly Failure[];
  /** By the feature that set them. */
  readonly gutter: Readonly<Record<string, readonly GutterMark[]>>;
}

export const useMarks = create<Marks>(() => ({ failures: [], gutter: {} }));

/** Replaces a feature's marks beside the line numbers. A mark moves with its text, and goes when that is edited. */
export function setGutterMarks(owner: string, marks: readonly GutterMark[]): void {
  useMarks.setState(({ gutter }) => ({ gutter: { ...gutter, [owner]: marks } }));
}

type Files = ReadonlyMap<string, unknown>;

function moved<Mark extends { readonly location: Location }>(
  marks: readonly Mark[],
  before: Files,
  now: Files,
): Mark[] {
  return marks.flatMap((mark) => {
    const path = mark.location.file;
    const [from, to] = [before.get(path), now.get(path)];
    if (typeof from !== 'string' || typeof to !== 'string') return [];
    const location =
      from === to ? mark.location : movedLocation(mark.location, { path, text: from }, { path, text: to });
    return location ? [{ ...mark, location }] : [];
  });
}

let filesAtStart: Files = new Map();

useRun.subscribe(({ outcomes, running }, before) => {
  const { files } = useWorkspace.getState();
  if (running && !before.running) filesAtStart = files;
  if (outcomes === before.outcomes) return;
  const found = outcomes.flatMap(({ failure }) => (failure && failure.kind !== 'stopped' ? [failure] : []));
  // The user may have typed on while it ran.
  const failures = moved(found, filesAtStart, files);
  useMarks.setState({ failures });
  setGutterMarks(
    'run',
    failures.map(({ location, message }) => ({ location, tone: 'fail', label: message })),
  );
});

useWorkspace.subscribe(({ id, files }, before) => {
  if (files === before.files) return;
  const now = id === before.id ? files : new Map();
  useMarks.setState(({ failures, gutter }) => ({
    failures: moved(failures, before.files, now),
    gutter: Object.fromEntries(
      Object.entries(gutter).map(([owner, marks]) => [owner, moved(marks, before.files, now)]),
    ),
  }));
});
