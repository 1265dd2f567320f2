import { instantiate, MAIN_SCRIPT, type Template } from '../../dialects/content.ts';
import { isScript } from '../../sql/source.ts';
import { workspaceScripts } from '../../workspace/scripts.ts';
import { closeDrawer } from '../app/layout-store.ts';
import { insertStatements } from '../editor/editor-store.ts';
import { addFile, openFile, useWorkspace } from '../workspace/workspace-store.ts';

/** Adds a template to the open script, or else to a new one. */
export function insertTemplate(template: Template): void {
  const { files, open = '' } = useWorkspace.getState();
  const taken = [...files.keys(), ...workspaceScripts(files).map(({ text }) => text)];
  const sources = instantiate(template, taken);
  for (const [path, text] of sources) if (path !== MAIN_SCRIPT) addFile(path, text);
  const script = sources.get(MAIN_SCRIPT)!;
  if (isScript(open) && typeof files.get(open) === 'string') insertStatements(script.trimEnd());
  else openFile(addFile(`${template.name}.sql`, script));
  closeDrawer();
}
