import { AlignLeft, StepForward, X } from 'lucide-react';
import { isScript } from '../../sql/source.ts';
import type { CommandGroup } from '../commands/command.ts';
import { closeTab, useWorkspace } from '../workspace/workspace-store.ts';
import { useEditorRequests } from './editor-store.ts';

const openPath = (): string | undefined => useWorkspace.getState().open;
const scriptIsOpen = (): boolean => isScript(openPath() ?? '');

export const editorCommands: CommandGroup = {
  title: 'Editor',
  commands: [
    {
      title: 'Run the selection, or the statement at the cursor',
      icon: StepForward,
      shortcut: 'Mod+Shift+Enter',
      enabled: scriptIsOpen,
      run: () => useEditorRequests.setState({ action: 'run-part' }),
    },
    {
      title: 'Format the script',
      icon: AlignLeft,
      shortcut: 'Shift+Alt+F',
      enabled: scriptIsOpen,
      run: () => useEditorRequests.setState({ action: 'format' }),
    },
    {
      title: 'Close the tab',
      icon: X,
      enabled: () => openPath() !== undefined,
      run: () => closeTab(openPath()!),
    },
  ],
};
