import { messageOf } from '../../host/host.ts';
import type { TableColumn } from '../../values/table.ts';
import type { Value } from '../../values/value.ts';
import { optionsPathOf } from './formats.ts';
import { type ImportOptions, parseOptions } from './options.ts';
import { readDataFile } from './read-data-file.ts';
import { type Choice, type Findings, ImportProblem } from './reading.ts';

const PREVIEW_ROWS = 200;

export interface PreviewRequest {
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly optionBytes: Uint8Array | undefined;
}

/** What a query would make of a file, as plain data that can leave a worker. It has a `sample` or a `problem`. */
export interface Preview {
  /** Unset if the options file is broken. */
  readonly options: ImportOptions | undefined;
  readonly findings: Findings;
  readonly sample?: {
    readonly columns: readonly TableColumn[];
    readonly rows: readonly (readonly Value[])[];
    readonly rowCount: number;
  };
  readonly problem?: { readonly message: string; readonly choices: readonly Choice[] };
}

/** Reads the whole file, since any row may change a column's type. */
export async function previewFile(
  { path, bytes, optionBytes }: PreviewRequest,
  progress: (done: number) => void,
): Promise<Preview> {
  const findings: Findings = { decided: {}, notes: [] };
  let options: ImportOptions | undefined;
  try {
    options = optionBytes ? parseOptions(optionsPathOf(path), optionBytes) : {};
    const { columns, rowCount, value } = await readDataFile(path, bytes, { options, findings, progress });
    const rows = Array.from({ length: Math.min(rowCount, PREVIEW_ROWS) }, (_, row) =>
      columns.map((_, column) => value(row, column)),
    );
    return { options, findings, sample: { columns, rows, rowCount } };
  } catch (error) {
    const choices = error instanceof ImportProblem ? error.choices : [];
    return { options, findings, problem: { message: messageOf(error), choices } };
  }
}
