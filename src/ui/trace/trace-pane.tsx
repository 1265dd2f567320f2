import { ListTree } from 'lucide-react';
import { type ReactNode, useEffect, useId, useState } from 'react';
import type { Outcome } from '../../engine/api.ts';
import { MAX_TRACE_EVENTS, MAX_TUNING, type TraceEvent } from '../../engine/observation.ts';
import { makeRoomForOutput } from '../app/layout-store.ts';
import { EmptyState } from '../design/empty-state.tsx';
import { Select, TextInput } from '../design/fields.tsx';
import report from '../design/report.module.css';
import { typedNumber } from '../design/typed-number.ts';
import { useFunctionLabel } from '../functions/use-function-label.ts';
import { RunningNote } from '../results/running-note.tsx';
import { FailureNote } from '../run/failure-note.tsx';
import { ObserveButtons } from '../run/observe-buttons.tsx';
import { useRun } from '../run/run-store.ts';
import { isTuning, useSettings } from '../settings/settings-store.ts';
import { CallTable } from './call-table.tsx';
import { MergeTreeView } from './merge-tree-view.tsx';
import styles from './trace.module.css';

const EXCERPT_CHARACTERS = 60;

/** What the user picked. It outlasts a run, so that tracing again comes back to the same place. */
interface Choice {
  readonly statement?: number;
  /** A function's label, or empty for every call. */
  readonly label?: string;
}

export default function TracePane(): ReactNode {
  const outcomes = useRun((state) => state.outcomes);
  const running = useRun((state) => state.running);
  const labelOf = useFunctionLabel();
  const [choice, setChoice] = useState<Choice>({});

  const traced = running ? [] : outcomes.filter(({ trace }) => trace?.events.length);
  const outcome = traced[choice.statement ?? -1] ?? traced.at(-1);
  const trace = outcome?.trace;
  const functions = new Map(trace?.events.map((event) => [labelOf(event.functionId, event.name), event]));
  const shown =
    choice.label === '' ? undefined : (functions.get(choice.label ?? '') ?? firstToShow(trace?.events));
  const drawsTree = shown !== undefined && shown.action !== 'call';
  useEffect(() => {
    if (drawsTree) makeRoomForOutput();
  }, [drawsTree]);

  return (
    <div className={report.pane}>
      <div className={report.bar}>
        {outcome && (
          <>
            <Select
              aria-label="Traced statement"
              value={traced.indexOf(outcome)}
              onChange={({ target }) => setChoice({ statement: Number(target.value) })}
            >
              {traced.map(({ location, excerpt }, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: a statement is known only by its place.
                <option key={index} value={index}>
                  Line {location.line}: {excerpt.replace(/\s+/g, ' ').slice(0, EXCERPT_CHARACTERS)}
                </option>
              ))}
            </Select>
            <Select
              aria-label="Function"
              value={shown ? labelOf(shown.functionId, shown.name) : ''}
              onChange={({ target }) => setChoice({ ...choice, label: target.value })}
            >
              <option value="">All calls, in order</option>
              {[...functions.keys()].map((label) => (
                <option key={label} value={label}>
                  {label}
                </option>
              ))}
            </Select>
          </>
        )}
        <div className={report.end}>
          <RowsPerState />
          <ObserveButtons observation="trace" />
        </div>
      </div>
      {outcomes.some((each) => each.trace) && <FailureNote />}
      {trace?.truncated && (
        <p className={report.warning}>
          The trace was cut after {MAX_TRACE_EVENTS} calls, and the rest of the statement ran untraced. To see
          all of it, trace fewer rows.
        </p>
      )}
      {!trace ? (
        <div className={report.body}>{running ? <RunningNote /> : <NoTrace outcomes={outcomes} />}</div>
      ) : drawsTree ? (
        <MergeTreeView trace={trace} functionId={shown.functionId} />
      ) : (
        <CallTable trace={trace} functionId={shown?.functionId} />
      )}
    </div>
  );
}

/** A function that failed, or else an aggregate. Without either, every call is listed. */
function firstToShow(events: readonly TraceEvent[] = []): TraceEvent | undefined {
  return events.find(({ error }) => error !== undefined) ?? events.find(({ action }) => action !== 'call');
}

function NoTrace({ outcomes }: { readonly outcomes: readonly Outcome[] }): ReactNode {
  return outcomes.some(({ trace }) => trace) ? (
    <EmptyState icon={ListTree} title="No call was traced">
      Trace a statement that calls one of your functions. Calls of a SQL function from inside a view or
      another function are not seen.
    </EmptyState>
  ) : (
    <EmptyState icon={ListTree} title="Nothing has been traced">
      A trace shows each call’s arguments, result and prints, and draws an aggregate as a tree of merges. Each
      state takes only a few rows, so that merges show. A correct aggregate gives the same answer for any
      number.
    </EmptyState>
  );
}

function RowsPerState(): ReactNode {
  const id = useId();
  const rows = useSettings((settings) => settings.tracedRowsPerState);
  const [draft, setDraft] = useState<string>();
  const wrong = draft !== undefined && !isTuning(typedNumber(draft));
  return (
    <label htmlFor={id} className={styles.rowsPerState}>
      {wrong ? <span className={report.danger}>Rows per state, 1 to {MAX_TUNING}</span> : 'Rows per state'}
      <TextInput
        id={id}
        inputMode="numeric"
        title="For the next trace. A correct aggregate gives the same answer for any number."
        aria-invalid={wrong}
        value={draft ?? rows}
        onChange={({ target: { value } }) => {
          setDraft(value);
          if (isTuning(typedNumber(value))) useSettings.setState({ tracedRowsPerState: typedNumber(value) });
        }}
        onBlur={() => setDraft(undefined)}
      />
    </label>
  );
}
