import { stat } from 'node:fs/promises';
import path from 'node:path';
import type { Command } from 'commander';
import { glob } from 'tinyglobby';
import { type EngineOptions, readScript, type ScriptFile } from './script-runner.ts';

/** The files named, and those with these extensions under the folders named, each once. */
export async function readPaths(
  command: Command,
  paths: readonly string[],
  extensions: readonly string[],
  options: EngineOptions,
): Promise<ScriptFile[]> {
  const scripts = new Map<string, ScriptFile>();
  for (const given of paths) {
    const isFolder = (await stat(given).catch(() => undefined))?.isDirectory();
    const patterns = extensions.map((extension) => `**/*.${extension}`);
    const found = isFolder
      ? (await glob(patterns, { cwd: given, ignore: ['**/node_modules/**'], caseSensitiveMatch: false }))
          .sort()
          .map((name) => path.join(given, name))
      : [given];
    for (const file of found) scripts.set(path.resolve(file), await readScript(command, file, options));
  }
  return [...scripts.values()];
}
