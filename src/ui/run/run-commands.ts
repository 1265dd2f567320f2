import { Play, RotateCcw, Square } from 'lucide-react';
import type { CommandGroup } from '../commands/command.ts';
import { resetDatabase, runActiveFile, stop, useRun } from './run-store.ts';

export const runCommands: CommandGroup = {
  title: 'Run',
  commands: [
    { title: 'Run the open file', icon: Play, shortcut: 'Mod+Enter', run: () => runActiveFile() },
    { title: 'Stop', icon: Square, shortcut: 'Mod+.', enabled: () => useRun.getState().running, run: stop },
    { title: 'Reset the database', icon: RotateCcw, run: resetDatabase },
  ],
};
