import { FileQuestion } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import type { FileContent } from '../../host/memory-files.ts';
import { EmptyState } from '../design/empty-state.tsx';

export interface ViewerProps {
  readonly path: string;
  readonly content: FileContent;
}

/** A way to show a file other than as text. */
export interface Viewer {
  /** Names the switch between it and the text, for a file that has both. */
  readonly label: string;
  /** A text file opens in this viewer, and not in the editor. */
  readonly preferred?: boolean;
  accepts(file: ViewerProps): boolean;
  /** Made with `lazy`, if it is heavy. */
  readonly component: ComponentType<ViewerProps>;
}

/** The first that accepts a file shows it. */
const VIEWERS: readonly Viewer[] = [
  { label: 'Bytes', accepts: ({ content }) => typeof content !== 'string', component: NotText },
];

export function viewerFor(file: ViewerProps): Viewer | undefined {
  return VIEWERS.find((viewer) => viewer.accepts(file));
}

function NotText({ path }: ViewerProps): ReactNode {
  return (
    <EmptyState icon={FileQuestion} title="This file is not text">
      Scripts can name it as '{path}'.
    </EmptyState>
  );
}
