import { ChartColumn } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { chartData } from '../../workspace/chart/chart-data.ts';
import {
  CHART_KINDS,
  type Channel,
  type ChartKind,
  type ChartSpec,
  columnsFor,
  defaultKind,
  defaultSpec,
} from '../../workspace/chart/chart-spec.ts';
import { inSlices } from '../../workspace/in-slices.ts';
import { EmptyState } from '../design/empty-state.tsx';
import { Select } from '../design/fields.tsx';
import styles from './chart.module.css';
import { axisLabels, type Drawing, drawPlot, seriesColour } from './plot.ts';
import type { TableView } from './table-view.ts';

const CHANNELS: Readonly<Record<Channel, { label: string; unset: string }>> = {
  x: { label: 'X', unset: 'Row number' },
  y: { label: 'Y', unset: 'Count of rows' },
  series: { label: 'Series', unset: 'None' },
};

function Picture({ drawing }: { readonly drawing: Drawing }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = frame.current!;
    const observer = new ResizeObserver(() =>
      element.replaceChildren(drawPlot(drawing, element.clientWidth, element.clientHeight)),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [drawing]);
  const { x, y } = axisLabels(drawing);
  return (
    <div
      ref={frame}
      role="img"
      aria-label={`A ${drawing.spec.kind} chart of ${y} by ${x}`}
      className={styles.picture}
    />
  );
}

/** Draws the rows on show, so the grid's search and filters apply to it. */
export default function Chart({ view }: { readonly view: TableView }): ReactNode {
  const { shown: table, chart, setChart } = view;
  const [initial] = useState(() => defaultSpec(table, defaultKind(table)));
  const spec: ChartSpec = chart ?? initial;
  const id = useId();
  const [drawing, setDrawing] = useState<Drawing>();
  useEffect(() => {
    const working = new AbortController();
    inSlices(chartData(table, spec), working.signal).then(
      (data) => data && setDrawing({ table, spec, data }),
    );
    return () => working.abort();
  }, [table, spec]);
  const lacksNumbers = spec.kind !== 'bar' && spec[spec.kind === 'histogram' ? 'x' : 'y'] === undefined;

  const picker = (channel: Channel): ReactNode => {
    const columns = columnsFor(table, spec.kind, channel);
    const optional =
      channel === 'series' || spec.kind === 'bar' || (channel === 'x' && spec.kind !== 'histogram');
    return (
      columns.length > 0 && (
        <label key={channel} htmlFor={id + channel}>
          {CHANNELS[channel].label}
          <Select
            id={id + channel}
            value={spec[channel] ?? ''}
            onChange={({ target: { value } }) =>
              setChart({ ...spec, [channel]: value === '' ? undefined : Number(value) })
            }
          >
            {optional && <option value="">{CHANNELS[channel].unset}</option>}
            {columns.map((column) => (
              <option key={column} value={column}>
                {table.columns[column]!.name}
              </option>
            ))}
          </Select>
        </label>
      )
    );
  };

  return (
    <div className={styles.chart} aria-busy={drawing?.spec !== spec || drawing.table !== table}>
      <div className={styles.pickers}>
        <Select
          aria-label="Kind of chart"
          value={spec.kind}
          onChange={({ target }) => setChart(defaultSpec(table, target.value as ChartKind))}
        >
          {CHART_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {kind[0]!.toUpperCase() + kind.slice(1)}
            </option>
          ))}
        </Select>
        {(['x', 'y', 'series'] as const).map(picker)}
        <ul aria-label="Legend" className={styles.legend}>
          {drawing?.data.series.map((label, index) => (
            <li key={seriesColour(index)}>
              <span style={{ background: seriesColour(index) }} />
              {label}
            </li>
          ))}
        </ul>
      </div>
      <p className={styles.notes} aria-live="polite">
        {!lacksNumbers && drawing?.data.notes.join(' ')}
      </p>
      {lacksNumbers || drawing?.data.points.length === 0 ? (
        <EmptyState icon={ChartColumn} title="Nothing to draw">
          {lacksNumbers
            ? 'This chart needs a column of numbers. A bar chart can count rows instead.'
            : 'No row has values that can be placed.'}
        </EmptyState>
      ) : (
        drawing && <Picture drawing={drawing} />
      )}
    </div>
  );
}
