// What the commands that run scripts share: their options, and an engine whose workspace is the script's folder.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_DIALECT, DIALECTS, findDialect } from '../dialects/registry.ts';
import { DEFAULT_TUNING, MAX_TUNING } from '../engine/observation.ts';
import { indexUrl } from '../engine/packages/package-installer.ts';
import { Supervisor } from '../engine/supervisor.ts';
import { decodeText, type Files } from '../host/files.ts';
import { folderFiles } from '../node/folder-files.ts';
import { nodeHost } from '../node/node-host.ts';
import { declaredDialect } from '../sql/script.ts';
import type { SourceFile } from '../sql/source.ts';
import { printable } from './terminal.ts';

export interface EngineOptions {
  readonly dialect?: string;
  readonly timeout?: number;
  readonly batchSize: number;
  readonly concurrency: number;
  readonly packageIndex?: string;
}

export function dialectOption(): Option {
  return new Option(
    '--dialect <name>',
    `without it, a first line "-- dialect: NAME" decides, or else ${DEFAULT_DIALECT}`,
  ).choices(DIALECTS.map(({ name }) => name));
}

export function addEngineOptions(command: Command): Command {
  return command
    .addOption(dialectOption())
    .option('--timeout <seconds>', 'cancel a statement that runs longer', parseSeconds)
    .option(
      '--batch-size <rows>',
      'the most rows sent to a function at once',
      parseTuning,
      DEFAULT_TUNING.batchSize,
    )
    .option(
      '--concurrency <calls>',
      'the most asynchronous calls that wait at once',
      parseTuning,
      DEFAULT_TUNING.concurrency,
    )
    .option(
      '--package-index <url>',
      'where Python packages come from, instead of Pyodide and PyPI',
      parseIndex,
    );
}

function parseIndex(text: string): string {
  try {
    return indexUrl(text);
  } catch {
    throw new InvalidArgumentError('It must be an http or https URL, with no password or query.');
  }
}

function parseSeconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

function parseTuning(text: string): number {
  const count = Number(text);
  if (!Number.isInteger(count) || count < 1 || count > MAX_TUNING)
    throw new InvalidArgumentError(`It must be a whole number from 1 to ${MAX_TUNING}.`);
  return count;
}

export interface ScriptFile {
  /** As given on the command line. */
  readonly argument: string;
  /** Its path is relative to its own folder, which is its workspace. */
  readonly file: SourceFile;
  readonly dialect: string;
}

/** Ends the command with a usage error if the file cannot be read. */
export function readArgument(command: Command, argument: string): Promise<Uint8Array> {
  return readFile(argument).catch((error: NodeJS.ErrnoException) =>
    command.error(
      `error: ${argument} cannot be read: ${error.code === 'ENOENT' ? 'there is no such file' : error.message}`,
    ),
  );
}

/** Ends the command with a usage error if the file cannot be run. */
export async function readScript(
  command: Command,
  argument: string,
  options: Pick<EngineOptions, 'dialect'>,
): Promise<ScriptFile> {
  const bytes = await readArgument(command, argument);
  let text: string;
  try {
    text = decodeText(bytes);
  } catch {
    command.error(`error: ${argument} is not UTF-8 text. Save it as UTF-8.`);
  }
  const dialect = options.dialect ?? declaredDialect(text)?.toLowerCase() ?? DEFAULT_DIALECT;
  if (!findDialect(dialect)) {
    command.error(
      `error: ${argument} asks for the dialect ${dialect}. Choose from ${DIALECTS.map(({ name }) => name).join(', ')}.`,
    );
  }
  return { argument, file: { path: path.basename(argument), text }, dialect };
}

/** One engine for many scripts, so that runtimes stay warm. */
export class ScriptRunner {
  readonly #supervisor: Supervisor;
  #files: Files = folderFiles('.');

  constructor(dist: URL, { packageIndex, batchSize, concurrency }: EngineOptions, showsLog = true) {
    const files: Files = {
      version: (file) => this.#files.version(file),
      read: (file) => this.#files.read(file),
      glob: (pattern) => this.#files.glob(pattern),
      write: (file, bytes) => this.#files.write(file, bytes),
    };
    this.#supervisor = new Supervisor({
      host: nodeHost(dist),
      files,
      dialect: DEFAULT_DIALECT,
      packageIndex: () => packageIndex,
      runSettings: () => ({ tuning: { batchSize, concurrency } }),
      confirmDownload: async ({ packages, index }) => {
        console.error(`Downloading ${packages.join(', ')} from ${index}`);
        return true;
      },
      onLog: ({ text }) => showsLog && console.error(printable(text)),
    });
  }

  /** Gives the engine with an empty database, and the script's folder as its workspace. */
  async engineFor({ argument, dialect }: ScriptFile): Promise<Supervisor> {
    this.#files = folderFiles(path.dirname(argument));
    await this.#supervisor.reset(dialect);
    return this.#supervisor;
  }

  close(): void {
    this.#supervisor.dispose();
  }
}
