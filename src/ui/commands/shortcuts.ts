import { useEffect } from 'react';
import { tinykeys } from 'tinykeys';
import { COMMAND_GROUPS } from './all-commands.ts';
import type { Command } from './command.ts';
import { isEnabled, runCommand } from './run-command.ts';

function press(command: Command, event: KeyboardEvent): void {
  if (event.isComposing || !isEnabled(command)) return;
  if (document.querySelector('[aria-modal="true"]')) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) void runCommand(command);
}

/** Binds every command's shortcut, in the capture phase so that it comes before the editor's own keys. */
export function useShortcuts(): void {
  useEffect(() => {
    const bindings = COMMAND_GROUPS.flatMap(({ commands }) => commands).flatMap((command) =>
      command.shortcut
        ? [[command.shortcut.replace('Mod', '$$mod'), (event: KeyboardEvent) => press(command, event)]]
        : [],
    );
    return tinykeys(window, Object.fromEntries(bindings), { capture: true });
  }, []);
}
