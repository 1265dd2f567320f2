import { SquareFunction } from 'lucide-react';
import type { ReactNode } from 'react';
import { type CatalogFunction, LANGUAGE_LABELS } from '../../catalog/function-definition.ts';
import { Button } from '../design/button.tsx';
import { EmptyState } from '../design/empty-state.tsx';
import { Branch, Outline } from '../design/outline.tsx';
import { Count } from '../design/tab-set.tsx';
import { useDialect } from '../dialect/use-dialect.ts';
import { NewFunctionMenu } from '../examples/new-function-menu.tsx';
import { RebuildButton } from '../run/rebuild-button.tsx';
import { useRun } from '../run/run-store.ts';
import { FunctionDetails } from './function-details.tsx';
import styles from './functions.module.css';
import { functionKey, KIND_ICONS, useFunctions } from './functions-store.ts';

function keywords({ kind, language, comment = '' }: CatalogFunction): string[] {
  return [kind, LANGUAGE_LABELS[language], comment];
}

export function FunctionsPanel(): ReactNode {
  const functions = useRun((state) => state.snapshot.functions);
  if (functions.length > 0)
    return (
      <Outline noun="functions" items={functions} keywords={keywords}>
        {(entry) => <FunctionBranch key={functionKey(entry)} entry={entry} />}
      </Outline>
    );
  const actions = (
    <>
      <RebuildButton />
      <NewFunctionMenu trigger={<Button>Write one</Button>} />
    </>
  );
  return (
    <EmptyState icon={SquareFunction} title="No functions yet" action={actions}>
      They appear when a script creates them. After a reload, Rebuild brings them back from your scripts.
    </EmptyState>
  );
}

export function FunctionsBadge(): ReactNode {
  return <Count count={useRun((state) => state.snapshot.functions.length)} />;
}

function FunctionBranch({ entry }: { readonly entry: CatalogFunction }): ReactNode {
  const { typeName } = useDialect();
  const key = functionKey(entry);
  const isOpen = useFunctions(({ open }) => open === key);
  const title = (
    <>
      {entry.name}
      <span className={styles.types}>({entry.parameters.map(({ type }) => typeName(type)).join(', ')})</span>
    </>
  );
  return (
    <Branch
      icon={KIND_ICONS[entry.kind]}
      title={title}
      detail={LANGUAGE_LABELS[entry.language]}
      open={isOpen}
      onOpenChange={(open) => useFunctions.setState({ open: open ? key : undefined })}
    >
      <FunctionDetails entry={entry} />
    </Branch>
  );
}
