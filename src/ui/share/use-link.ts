import { useEffect, useState } from 'react';
import { messageOf } from '../../host/host.ts';
import { writeLink } from '../../workspace/link/write-link.ts';
import type { WorkspaceContent } from '../../workspace/workspace.ts';

interface Attempt {
  readonly content: WorkspaceContent;
  readonly link?: string;
  /** Why the content does not fit in one. */
  readonly problem?: string;
}

/** Gives neither while it works, so that a link with a file that was just unticked cannot be copied. */
export function useLink(content: WorkspaceContent): Omit<Attempt, 'content'> {
  const [attempt, setAttempt] = useState<Attempt>();
  useEffect(() => {
    if (content.files.size === 0) return;
    let wanted = true;
    writeLink(location.origin + location.pathname, content).then(
      (link) => wanted && setAttempt({ content, link }),
      (error) => wanted && setAttempt({ content, problem: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [content]);
  return attempt?.content === content ? attempt : {};
}
