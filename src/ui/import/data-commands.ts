import { ClipboardPaste, Table2 } from 'lucide-react';
import type { CommandGroup } from '../commands/command.ts';
import { addSample, askForData } from './add-data.tsx';
import { SAMPLES } from './samples.ts';

export const dataCommands: CommandGroup = {
  title: 'Data',
  commands: [
    { title: 'Paste data…', icon: ClipboardPaste, run: () => askForData() },
    ...SAMPLES.map((sample) => ({
      title: `Add sample ${sample.path}`,
      icon: Table2,
      run: () => addSample(sample),
    })),
  ],
};
