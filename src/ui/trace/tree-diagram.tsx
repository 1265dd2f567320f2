import { CircleX, Copy, Flag, type LucideIcon, Merge, Minus, Plus, Send, Sparkle } from 'lucide-react';
import { Fragment, type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import type { MergeTree, StateBox } from '../../checks/trace/merge-trees.ts';
import { operandText, stepNumber, stepSentence } from '../../checks/trace/step-text.ts';
import type { Trace, TraceAction } from '../../engine/observation.ts';
import styles from './tree-diagram.module.css';

const ICONS: Readonly<Partial<Record<TraceAction, LucideIcon>>> = {
  create: Sparkle,
  accumulate: Plus,
  retract: Minus,
  merge: Merge,
  copy: Copy,
  serialise: Send,
  finish: Flag,
};

const KEY_MOVES = new Map([
  ['ArrowLeft', -1],
  ['ArrowUp', -1],
  ['ArrowRight', 1],
  ['ArrowDown', 1],
  ['Home', -Infinity],
  ['End', Infinity],
]);

interface TreeDiagramProps {
  readonly trace: Trace;
  readonly tree: MergeTree;
  /** The current step's place among the tree's steps. */
  readonly at: number;
  /** The current step is kept in view. */
  readonly follows: boolean;
  readonly onMove: (at: number) => void;
}

/** In the grid, boxes take the odd columns and the gaps between them the even ones. */
const gridColumn = ({ column }: StateBox): number => 2 * column + 1;

export function TreeDiagram({ trace, tree, at, follows, onMove }: TreeDiagramProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const current = tree.steps[at]!;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the element that it finds changes with the step.
  useEffect(() => {
    const element = scroller.current!.querySelector<HTMLElement>('[aria-selected="true"]')!;
    if (scroller.current!.contains(document.activeElement)) element.focus({ preventScroll: true });
    if (follows) element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [tree, current, follows]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const move = KEY_MOVES.get(event.key);
    if (move === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    onMove(at + move);
  };

  const stepOf = (step: number): ReactNode => {
    const { action, value, error } = trace.events[step]!;
    const number = stepNumber(tree, step);
    const Icon = error === undefined ? ICONS[action] : CircleX;
    return (
      <button
        key={step}
        type="button"
        role="option"
        className={styles.step}
        tabIndex={step === current ? 0 : -1}
        aria-selected={step === current}
        aria-label={stepSentence(trace, tree, step)}
        data-ahead={step > current}
        data-failed={error !== undefined}
        onClick={() => onMove(number - 1)}
      >
        <span className={styles.number}>{number}</span>
        <span className={styles.deed}>
          {Icon && <Icon aria-hidden />}
          {action} <samp data-action={action}>{operandText(trace, tree, step)}</samp>
        </span>
        <samp className={styles.state}>{error ?? value}</samp>
      </button>
    );
  };

  const columns = Math.max(...tree.boxes.map(({ column }) => column));
  return (
    <div ref={scroller} className={styles.scroller}>
      <div
        role="listbox"
        aria-label="Merge tree"
        className={styles.tree}
        style={{ gridTemplateColumns: `var(--leaf) ${'var(--gap) var(--node) '.repeat(columns)}` }}
        onKeyDown={onKeyDown}
      >
        {tree.boxes.map((box) => {
          const first = box.steps[0]!;
          const taker = tree.boxes.find(({ inputs }) => inputs.includes(box));
          return (
            <Fragment key={first}>
              {taker && <Edge from={box} to={taker} ahead={taker.steps[0]! > current} />}
              <div
                className={styles.cell}
                style={{ gridRow: box.row + 1, gridColumn: gridColumn(box) }}
                data-from-above={box.inputs.some(({ row }) => row < box.row)}
                data-to-below={taker?.column === box.column}
                data-ahead={first > current}
                data-next-ahead={taker && taker.steps[0]! > current}
              >
                <div className={styles.box} data-action={trace.events[first]!.action}>
                  {box.steps.map(stepOf)}
                </div>
              </div>
            </Fragment>
          );
        })}
      </div>
    </div>
  );
}

interface EdgeProps {
  readonly from: StateBox;
  readonly to: StateBox;
  readonly ahead: boolean;
}

/** Goes across, then down. The cells at its ends draw the parts of it that are inside them. */
function Edge({ from, to, ahead }: EdgeProps): ReactNode {
  const piece = (kind: string, gridRow: string, columns: string): ReactNode => (
    <div
      className={styles.edge}
      data-kind={kind}
      data-ahead={ahead}
      style={{ gridRow, gridColumn: columns }}
    />
  );
  const across = to.column > from.column;
  const down = to.row > from.row;
  return (
    <>
      {across &&
        piece(down ? 'across' : 'arrow', `${from.row + 1}`, `${gridColumn(from) + 1} / ${gridColumn(to)}`)}
      {across && down && piece('corner', `${from.row + 1}`, `${gridColumn(to)}`)}
      {to.row > from.row + 1 && piece('down', `${from.row + 2} / ${to.row + 1}`, `${gridColumn(to)}`)}
    </>
  );
}
