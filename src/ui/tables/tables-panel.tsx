import { Eye, Table2, View } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TableInfo } from '../../engine/api.ts';
import { Button } from '../design/button.tsx';
import { EmptyState } from '../design/empty-state.tsx';
import { Branch, Card, Facts, Outline } from '../design/outline.tsx';
import { Count } from '../design/tab-set.tsx';
import { useDialect } from '../dialect/use-dialect.ts';
import { RebuildButton } from '../run/rebuild-button.tsx';
import { runQuery, useRun } from '../run/run-store.ts';

const PREVIEW_ROWS = 100;

export function TablesPanel(): ReactNode {
  const tables = useRun((state) => state.snapshot.tables);
  if (tables.length === 0)
    return (
      <EmptyState icon={Table2} title="No tables yet" action={<RebuildButton />}>
        They appear when a script creates them. After a reload, Rebuild brings them back from your scripts.
      </EmptyState>
    );
  return (
    <Outline noun="tables" items={tables} keywords={({ columns }) => columns.map(({ name }) => name)}>
      {(table) => <TableBranch key={table.sqlName} table={table} />}
    </Outline>
  );
}

export function TablesBadge(): ReactNode {
  return <Count count={useRun((state) => state.snapshot.tables.length)} />;
}

function TableBranch({ table }: { readonly table: TableInfo }): ReactNode {
  const dialect = useDialect();
  const running = useRun((state) => state.running);
  const preview = (): void => void runQuery('preview', dialect.writePreview(table.sqlName, PREVIEW_ROWS));
  const isView = table.kind === 'view';
  return (
    <Branch icon={isView ? View : Table2} title={table.name} detail={isView && 'view'}>
      <Card>
        <div>
          <Facts
            facts={table.columns.map(({ name, typeName }) => [name, <code key={name}>{typeName}</code>])}
          />
        </div>
        <div>
          <Button icon={Eye} aria-disabled={running} onClick={preview}>
            Preview {PREVIEW_ROWS} rows
          </Button>
        </div>
      </Card>
    </Branch>
  );
}
