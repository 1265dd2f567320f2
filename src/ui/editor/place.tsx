import type { ReactNode } from 'react';
import type { Location } from '../../sql/source.ts';
import { LinkButton } from '../design/link-button.tsx';
import { useWorkspace } from '../workspace/workspace-store.ts';
import { revealLocation } from './editor-store.ts';

/** A link to the editor, unless the place is outside the workspace, as in a package. */
export function Place({ location }: { readonly location: Location }): ReactNode {
  const known = useWorkspace(({ files }) => files.has(location.file));
  const text = `${location.file}, line ${location.line}`;
  return known ? <LinkButton onClick={() => revealLocation(location)}>{text}</LinkButton> : text;
}
