import * as Plot from '@observablehq/plot';
import type { Table } from '../../values/table.ts';
import type { ChartData, Point } from '../../workspace/chart/chart-data.ts';
import { type ChartSpec, isTemporal } from '../../workspace/chart/chart-spec.ts';
import { cellText } from '../../workspace/view/cell-text.ts';

export interface Drawing {
  readonly table: Table;
  readonly spec: ChartSpec;
  readonly data: ChartData;
}

const SERIES_TOKENS = [
  'accent',
  'code-number',
  'code-function',
  'code-keyword',
  'danger',
  'text-muted',
  'code-type',
  'warning',
];
const TICK_CHARACTER_WIDTH = 7;
const TIP_CHARACTERS = 60;

export const seriesColour = (series: number): string => `var(--${SERIES_TOKENS[series]})`;

/** Hides the error that adding up doubles leaves in the last digits. */
const rounded = (number: number): string => number.toLocaleString('en', { maximumSignificantDigits: 13 });

export function axisLabels({ table: { columns }, spec: { x, y }, data }: Drawing): { x: string; y: string } {
  const summed = data.points.some(({ row }) => row === undefined);
  return {
    x: x === undefined ? 'row number' : columns[x]!.name,
    y: y === undefined ? 'rows' : `${summed ? 'sum of ' : ''}${columns[y]!.name}`,
  };
}

/** A point of one row shows that row's exact values. */
function tipText({ table, spec, data }: Drawing, labels: { x: string; y: string }, point: Point): string {
  const exact = (column: number | undefined): string | undefined =>
    column === undefined || point.row === undefined
      ? undefined
      : cellText(table.value(point.row, column), table.columns[column]!.type, TIP_CHARACTERS);
  const across =
    spec.kind === 'histogram'
      ? `from ${rounded(point.x)}, below ${rounded(point.x + data.binWidth)}`
      : (exact(spec.x) ?? data.categories[point.x] ?? rounded(point.x));
  const lines = [`${labels.x}: ${across}`, `${labels.y}: ${exact(spec.y) ?? rounded(point.y)}`];
  if (spec.series !== undefined)
    lines.push(`${table.columns[spec.series]!.name}: ${data.series[point.series]}`);
  return lines.join('\n');
}

/** Plot writes every label as a text node, so no value can become markup. */
export function drawPlot(drawing: Drawing, width: number, height: number): Element {
  const { table, spec, data } = drawing;
  const { points, categories, binWidth } = data;
  const labels = axisLabels(drawing);
  const colour = ({ series }: Point): string => seriesColour(series);
  const shared = {
    y: 'y',
    z: 'series',
    title: (point: Point) => tipText(drawing, labels, point),
    tip: { lineHeight: 1.3, stroke: 'var(--border-strong)' },
  };
  const bar = spec.kind === 'bar';
  const temporal = spec.x !== undefined && isTemporal(table.columns[spec.x]!.type);
  const slanted = categories.some(
    ({ length }) => length * TICK_CHARACTER_WIDTH > (width - 80) / categories.length,
  );
  const marks = {
    bar: () => [
      Plot.axisX({
        tickFormat: (index: number) => categories[index],
        tickRotate: slanted ? -35 : 0,
        tickSize: 0,
        textOverflow: 'ellipsis',
        ...(slanted && { lineWidth: 8 }),
      }),
      Plot.barY(points, { ...shared, x: 'x', fill: colour }),
      Plot.ruleY([0]),
    ],
    line: () => [
      Plot.line(points, { ...shared, x: 'x', stroke: colour }),
      Plot.dot(points.length <= 100 ? points : [], { x: 'x', y: 'y', fill: colour, r: 2.5 }),
    ],
    scatter: () => [
      Plot.dot(points, {
        ...shared,
        x: 'x',
        fill: colour,
        r: points.length > 500 ? 2 : 3.5,
        fillOpacity: 0.75,
      }),
    ],
    histogram: () => [
      Plot.rectY(points, {
        ...shared,
        x1: 'x',
        x2: ({ x }: Point) => x + binWidth,
        fill: colour,
        insetLeft: 1,
      }),
      Plot.ruleY([0]),
    ],
  }[spec.kind]();
  const figure = Plot.plot({
    width,
    height,
    marginTop: 28,
    marginLeft: 60,
    marginBottom: slanted ? 76 : 40,
    x: {
      label: labels.x,
      labelAnchor: 'right',
      labelArrow: 'none',
      type: bar ? 'band' : temporal ? 'utc' : 'linear',
    },
    y: {
      label: labels.y,
      labelArrow: 'none',
      grid: true,
      nice: true,
      ...(points.some(({ y }) => Math.abs(y) >= 1e6) && { tickFormat: '~s' }),
    },
    color: { type: 'identity' },
    style: { font: 'var(--text-tiny) var(--font-ui)' },
    marks,
  });
  figure.ariaHidden = 'true';
  return figure;
}
