import { type Example, MAIN_SCRIPT } from '../../dialects/content.ts';
import { DEFAULT_DIALECT, loadContent } from '../../dialects/registry.ts';
import { bytesOf, contentOf } from '../../workspace/file-kind.ts';
import type { WorkspaceContent } from '../../workspace/workspace.ts';

export function exampleWorkspace(dialect: string, example: Example): WorkspaceContent {
  const files = new Map(Array.from(example.files, ([path, text]) => [path, contentOf(path, bytesOf(text))]));
  return { dialect, files, open: MAIN_SCRIPT };
}

/** What a first visit opens. */
export async function openingWorkspace(): Promise<WorkspaceContent> {
  const { examples } = await loadContent(DEFAULT_DIALECT);
  return exampleWorkspace(DEFAULT_DIALECT, examples[0]);
}
