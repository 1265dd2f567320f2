import type { ReactNode } from 'react';
import type { MergeTree } from '../../checks/trace/merge-trees.ts';
import { ACTION_MEANINGS } from '../../checks/trace/step-text.ts';
import type { Trace } from '../../engine/observation.ts';
import styles from './trace.module.css';

interface StepDetailsProps {
  readonly trace: Trace;
  readonly tree: MergeTree;
  readonly at: number;
}

export function StepDetails({ trace: { events }, tree: { steps }, at }: StepDetailsProps): ReactNode {
  const { action, inputs, arguments: args, value, error, printed } = events[steps[at]!]!;
  const before = action === 'merge' ? ['Earlier state', 'Later state'] : ['State before'];
  const facts: (readonly [string, string | undefined])[] = [
    ['Arguments', args.join(', ') || undefined],
    ...inputs.map((input, index) => [before[index]!, events[input]!.value] as const),
    [action === 'finish' ? 'Result' : 'State after', value],
    ['Error', error],
    ['Printed', printed.length > 0 ? printed.join('\n') : undefined],
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section className={styles.details} aria-label="Current step" aria-live="polite" aria-atomic tabIndex={0}>
      <p className={styles.heading}>
        Step {at + 1} of {steps.length}: {action}
      </p>
      <p>{ACTION_MEANINGS[action]}</p>
      <dl>
        {facts.map(
          ([term, text]) =>
            text !== undefined && (
              <div key={term} data-failed={term === 'Error'}>
                <dt>{term}</dt>
                <dd>
                  <samp>{text}</samp>
                </dd>
              </div>
            ),
        )}
      </dl>
      {(action === 'merge' || action === 'finish') && (
        <p>A correct aggregate gives the same answer for any number of rows per state.</p>
      )}
    </section>
  );
}
