import { Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../design/button.tsx';
import { shortcutText } from '../design/keys.tsx';
import { RUN_SHORTCUT, STOP_SHORTCUT } from './run-commands.ts';
import { runOpenFile } from './run-open-file.ts';
import { stop, useRun } from './run-store.ts';

export function RunButtons(): ReactNode {
  const running = useRun((state) => state.running);
  // Not `disabled`, which would take the keyboard's focus from the button that was just pressed.
  return (
    <>
      <Button
        variant="primary"
        icon={Play}
        title={shortcutText(RUN_SHORTCUT)}
        aria-disabled={running}
        onClick={() => void runOpenFile()}
      >
        Run
      </Button>
      <Button icon={Square} title={shortcutText(STOP_SHORTCUT)} aria-disabled={!running} onClick={stop}>
        Stop
      </Button>
    </>
  );
}
