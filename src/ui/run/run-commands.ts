import { Hammer, Play, RotateCcw, Square } from 'lucide-react';
import type { CommandGroup } from '../commands/command.ts';
import { rebuild } from './rebuild.ts';
import { runOpenFile } from './run-open-file.ts';
import { resetDatabase, stop, useRun } from './run-store.ts';

export const RUN_SHORTCUT = 'Mod+Enter';
export const STOP_SHORTCUT = 'Mod+.';

export const runCommands: CommandGroup = {
  title: 'Run',
  commands: [
    { title: 'Run the open file', icon: Play, shortcut: RUN_SHORTCUT, run: runOpenFile },
    {
      title: 'Stop',
      icon: Square,
      shortcut: STOP_SHORTCUT,
      enabled: () => useRun.getState().running,
      run: stop,
    },
    { title: 'Rebuild the functions and tables', icon: Hammer, run: rebuild },
    { title: 'Reset the database', icon: RotateCcw, run: resetDatabase },
  ],
};
