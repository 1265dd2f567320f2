import { FlaskConical, FolderCheck, RefreshCw, RotateCw } from 'lucide-react';
import type { CommandGroup } from '../commands/command.ts';
import { failedTests, testAgain, testOpenFile, testWorkspace } from './test-actions.ts';
import { useTests } from './tests-store.ts';

export const TEST_SHORTCUT = 'Mod+Alt+Enter';

export const testCommands: CommandGroup = {
  title: 'Test',
  commands: [
    { title: 'Test the open file', icon: FlaskConical, shortcut: TEST_SHORTCUT, run: testOpenFile },
    { title: 'Test every file in the workspace', icon: FolderCheck, run: testWorkspace },
    {
      title: 'Repeat the failed tests',
      icon: RotateCw,
      enabled: () => failedTests().length > 0,
      run: () => testAgain(failedTests()),
    },
    {
      title: 'Switch testing on edit on or off',
      icon: RefreshCw,
      run: () => useTests.setState(({ watching }) => ({ watching: !watching })),
    },
  ],
};
