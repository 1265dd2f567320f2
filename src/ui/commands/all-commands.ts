import { appCommands, viewCommands } from '../app/app-commands.ts';
import { runCommands } from '../run/run-commands.ts';
import type { CommandGroup } from './command.ts';

export const COMMAND_GROUPS: readonly CommandGroup[] = [runCommands, viewCommands, appCommands];
