import { X } from 'lucide-react';
import { type FormEvent, type ReactNode, useId, useState } from 'react';
import { ValueError } from '../../values/value.ts';
import {
  type ColumnFilter,
  filterTest,
  type Operator,
  operatorsFor,
  takesOperand,
} from '../../workspace/view/column-filter.ts';
import { Button, IconButton } from '../design/button.tsx';
import { Select, TextInput } from '../design/fields.tsx';
import styles from './data-grid.module.css';
import type { TableView } from './table-view.ts';

interface FilterFormProps {
  readonly view: TableView;
  readonly column: number;
  readonly onDone: () => void;
}

function FilterForm({ view, column, onDone }: FilterFormProps): ReactNode {
  const { name, type } = view.shown.columns[column]!;
  const operators = operatorsFor(type);
  const [filter, setFilter] = useState<ColumnFilter>({ column, operator: operators[0]!, operand: '' });
  const [problem, setProblem] = useState<string>();
  const problemId = useId();
  const change = (part: Partial<ColumnFilter>): void => {
    setFilter({ ...filter, ...part });
    setProblem(undefined);
  };
  const apply = (event: FormEvent): void => {
    event.preventDefault();
    try {
      filterTest(filter, type);
      void view.arrange({ filters: [...view.filters, filter] });
      onDone();
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      setProblem(error.message);
    }
  };
  return (
    <form
      className={styles.form}
      aria-label={`Filter ${name}`}
      onSubmit={apply}
      onKeyDown={({ key }) => key === 'Escape' && onDone()}
    >
      <code>{name}</code>
      <Select
        aria-label="Condition"
        value={filter.operator}
        onChange={({ target }) => change({ operator: target.value as Operator })}
      >
        {operators.map((operator) => (
          <option key={operator}>{operator}</option>
        ))}
      </Select>
      <TextInput
        autoFocus
        aria-label="Value"
        aria-invalid={problem !== undefined}
        aria-describedby={problemId}
        hidden={!takesOperand(filter.operator)}
        value={filter.operand}
        onChange={({ target }) => change({ operand: target.value })}
      />
      <Button type="submit">Apply</Button>
      <Button variant="quiet" onClick={onDone}>
        Cancel
      </Button>
      <span id={problemId} className={styles.problem} aria-live="polite">
        {problem}
      </span>
    </form>
  );
}

interface FilterBarProps {
  readonly view: TableView;
  /** The column that a filter is being written for. */
  readonly column?: number | undefined;
  readonly onDone?: () => void;
}

/** The filters in force, and the form for one more. */
export function FilterBar({ view, column, onDone = () => {} }: FilterBarProps): ReactNode {
  // The table may have been replaced by a narrower one since the form opened.
  const writing = column !== undefined && column < view.shown.columns.length;
  if (view.filters.length === 0 && !writing) return null;
  const remove = (index: number): void => {
    void view.arrange({ filters: view.filters.toSpliced(index, 1) });
    onDone();
  };
  return (
    <div className={styles.filters}>
      {view.filters.map(({ column, operator, operand }, index) => {
        const text = `${view.shown.columns[column]!.name} ${operator}${takesOperand(operator) ? ` ${operand || "''"}` : ''}`;
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: two filters may be alike.
          <span key={index} className={styles.chip}>
            <code>{text}</code>
            <IconButton icon={X} label={`Remove the filter ${text}`} onClick={() => remove(index)} />
          </span>
        );
      })}
      {writing && <FilterForm key={column} view={view} column={column} onDone={onDone} />}
    </div>
  );
}
