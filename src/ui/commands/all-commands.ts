import { appCommands, viewCommands } from '../app/app-commands.ts';
import { editorCommands } from '../editor/editor-commands.ts';
import { fileCommands } from '../files/file-commands.ts';
import { dataCommands } from '../import/data-commands.ts';
import { observeCommands } from '../run/observed-runs.ts';
import { runCommands } from '../run/run-commands.ts';
import { testCommands } from '../tests/test-commands.ts';
import { workspaceCommands } from '../workspace/workspace-commands.ts';
import type { CommandGroup } from './command.ts';

export const COMMAND_GROUPS: readonly CommandGroup[] = [
  runCommands,
  testCommands,
  observeCommands,
  editorCommands,
  fileCommands,
  dataCommands,
  workspaceCommands,
  viewCommands,
  appCommands,
];
