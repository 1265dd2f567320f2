import { showFailure } from '../design/toasts.tsx';
import type { Command } from './command.ts';

export function isEnabled(command: Command): boolean {
  return command.enabled?.() ?? true;
}

export async function runCommand(command: Pick<Command, 'run'>): Promise<void> {
  try {
    await command.run();
  } catch (error) {
    showFailure(error);
  }
}
