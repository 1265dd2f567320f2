import { loadDialect } from '../../dialects/registry.ts';
import { baseName, decodeText } from '../../host/files.ts';
import { isScript } from '../../sql/source.ts';
import { bytesOf } from '../../workspace/file-kind.ts';
import { optionsPathOf } from '../../workspace/import/formats.ts';
import type { ImportOptions } from '../../workspace/import/options.ts';
import { insertStatements } from '../editor/editor-store.ts';
import { attempt } from '../workspace/feedback.ts';
import { addFile, openFile, useWorkspace, writeFile } from '../workspace/workspace-store.ts';

const QUERY_ROWS = 100;

/** Adds to the options that a data file has. */
export function changeOptions(path: string, changes: ImportOptions): void {
  const optionsPath = optionsPathOf(path);
  void attempt(`${optionsPath} was not changed.`, () => {
    const saved = decodeText(bytesOf(useWorkspace.getState().files.get(optionsPath) ?? ''));
    const options = { ...JSON.parse(saved.trim() || '{}'), ...changes };
    writeFile(optionsPath, `${JSON.stringify(options, null, 2)}\n`);
  });
}

/** Adds a query for a data file to the nearest script, or else to a new one. */
export async function insertQuery(path: string): Promise<void> {
  await attempt('No query was inserted.', async () => {
    const dialect = await loadDialect(useWorkspace.getState().dialect);
    const query = `${dialect.writeFilePreview(path, QUERY_ROWS)};`;
    const { tabs, files } = useWorkspace.getState();
    const script = tabs.findLast((tab) => isScript(tab) && typeof files.get(tab) === 'string');
    openFile(script ?? addFile(`${baseName(path).replace(/\..*/, '') || 'query'}.sql`, `${query}\n`));
    if (script !== undefined) insertStatements(query);
  });
}
