import type { Importer } from '../../engine/workspace-tables.ts';
import { SqlError } from '../../sql/sql-error.ts';
import { formatOf, optionsPathOf } from './formats.ts';
import { type Choice, type Findings, ImportProblem } from './reading.ts';

/** The engine's way in. The readers load on first use. */
export const importer: Importer = {
  canImport: (path) => formatOf(path) !== undefined,
  optionsPathOf,
  async read({ path, bytes, optionBytes, checkStop }) {
    const [{ readDataFile }, { parseOptions }] = await Promise.all([
      import('./read-data-file.ts'),
      import('./options.ts'),
    ]);
    const options = optionBytes ? parseOptions(optionsPathOf(path), optionBytes) : {};
    const findings: Findings = { decided: {}, notes: [] };
    try {
      const table = await readDataFile(path, bytes, { options, findings, progress: checkStop });
      return { table, notices: findings.notes.filter(({ important }) => important).map(({ text }) => text) };
    } catch (error) {
      if (!(error instanceof ImportProblem) || error.choices.length === 0) throw error;
      const spell = (choice: Choice): string =>
        `${JSON.stringify({ ...options, ...choice.options })} (${choice.label})`;
      const answers = error.choices.map(spell).join(' or ');
      throw new SqlError(error.message, {
        hint: `Open the file in the app to choose, or save in ${optionsPathOf(path)}: ${answers}`,
      });
    }
  },
};
