import { Timer } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useId } from 'react';
import { type CatalogFunction, LANGUAGE_LABELS } from '../../catalog/function-definition.ts';
import { signatureText } from '../../catalog/signature.ts';
import { MAX_COMPARED_ROWS } from '../../checks/profile/compare.ts';
import {
  areComparable,
  columnsFor,
  guessColumns,
  sharedParameters,
} from '../../checks/profile/compatibility.ts';
import { Button } from '../design/button.tsx';
import { Checkbox, Select, TextInput } from '../design/fields.tsx';
import report from '../design/report.module.css';
import { typedNumber } from '../design/typed-number.ts';
import { useDialect } from '../dialect/use-dialect.ts';
import { functionKey } from '../functions/functions-store.ts';
import { useFunctionLabel } from '../functions/use-function-label.ts';
import { useRun } from '../run/run-store.ts';
import styles from './profile.module.css';
import { startComparison, useProfile } from './profile-store.ts';
import { useSourceFields, useSources } from './use-sources.ts';

export function CompareForm({ candidates }: { readonly candidates: readonly CatalogFunction[] }): ReactNode {
  const id = useId();
  const dialect = useDialect();
  const running = useRun((state) => state.running);
  const form = useProfile();
  const sources = useSources();
  const source = sources.find(({ key }) => key === form.source);
  const { fields = [], problem: unread } = useSourceFields(source);

  const functions = form.picked.flatMap(
    (key) => candidates.find((entry) => functionKey(entry) === key) ?? [],
  );
  const parameters = sharedParameters(functions);
  const columns = guessColumns(parameters, fields).map(
    (guess, at) =>
      columnsFor(parameters[at]!, fields).find(({ name }) => name === form.columns[at])?.name ?? guess,
  );
  const rows = typedNumber(form.rows);
  const rowsFit = Number.isInteger(rows) && rows >= 1 && rows <= MAX_COMPARED_ROWS;
  const unmatched = source && parameters.find((_, at) => columns[at] === undefined);
  const problem =
    unread ??
    (functions.length === 0 ? 'Pick functions that take the same arguments.' : undefined) ??
    (unmatched && `${source.label} has no column for ${unmatched.name}.`) ??
    (rowsFit
      ? undefined
      : `Give a whole number of rows from 1 to ${MAX_COMPARED_ROWS.toLocaleString('en')}.`);

  const start = (event: SubmitEvent): void => {
    event.preventDefault();
    if (problem) return;
    const chosen = source
      ? { ...source.origin, columns: columns as string[] }
      : ({ kind: 'generated' } as const);
    void startComparison({ functions, source: chosen, rows }, dialect);
  };
  return (
    <form className={styles.form} aria-label="Compare functions" onSubmit={start}>
      <FunctionPicker candidates={candidates} picked={functions} />
      <div className={styles.fields}>
        <label htmlFor={`${id}-source`}>Data</label>
        <Select
          id={`${id}-source`}
          value={source?.key ?? ''}
          onChange={({ target }) => useProfile.setState({ source: target.value, columns: {} })}
        >
          <option value="">Generated rows</option>
          {sources.map(({ key, label }) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </Select>
        {fields.length > 0 &&
          parameters.map((parameter, at) => [
            <label key="label" htmlFor={`${id}-${at}`}>
              <code>{parameter.name}</code>
            </label>,
            <Select
              key="select"
              id={`${id}-${at}`}
              value={columns[at] ?? ''}
              onChange={({ target }) =>
                useProfile.setState({ columns: { ...form.columns, [at]: target.value } })
              }
            >
              {columnsFor(parameter, fields).map(({ name }) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </Select>,
          ])}
        <label htmlFor={`${id}-rows`}>{source ? 'Most rows' : 'Rows'}</label>
        <div className={styles.start}>
          <TextInput
            id={`${id}-rows`}
            inputMode="numeric"
            aria-invalid={!rowsFit}
            value={form.rows}
            onChange={({ target }) => useProfile.setState({ rows: target.value })}
          />
          <Button
            type="submit"
            variant="primary"
            icon={Timer}
            aria-disabled={running || problem !== undefined}
          >
            Compare
          </Button>
        </div>
      </div>
      <p className={report.muted} aria-live="polite">
        {problem}
      </p>
    </form>
  );
}

interface FunctionPickerProps {
  readonly candidates: readonly CatalogFunction[];
  readonly picked: readonly CatalogFunction[];
}

function FunctionPicker({ candidates, picked }: FunctionPickerProps): ReactNode {
  const { typeName } = useDialect();
  const labelOf = useFunctionLabel();
  const toggle = (entry: CatalogFunction): void => {
    const next = picked.includes(entry) ? picked.filter((each) => each !== entry) : [...picked, entry];
    useProfile.setState({ picked: next.map(functionKey) });
  };
  return (
    <fieldset className={styles.functions} aria-label="Functions to compare">
      {candidates.map((entry) => (
        <div key={entry.id} title={signatureText(entry, typeName)}>
          <Checkbox
            checked={picked.includes(entry)}
            disabled={!picked.every((each) => areComparable(each, entry))}
            onChange={() => toggle(entry)}
          >
            <code>{labelOf(entry.id, entry.name)}</code>{' '}
            <span className={report.muted}>{LANGUAGE_LABELS[entry.language]}</span>
          </Checkbox>
        </div>
      ))}
    </fieldset>
  );
}
