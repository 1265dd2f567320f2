// biome-ignore-all lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active option.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the list handles the keys for its options.
import { useVirtualizer } from '@tanstack/react-virtual';
import { ChevronLeft, ChevronRight, ChevronsUpDown } from 'lucide-react';
import { Popover } from 'radix-ui';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { Outcome } from '../../engine/api.ts';
import { clamp, placeAfterKey } from '../../workspace/view/selection.ts';
import { Button, IconButton } from '../design/button.tsx';
import { durationText, OutcomeLabel, statusText } from './outcome-label.tsx';
import styles from './statements.module.css';

interface StatementsProps {
  readonly outcomes: readonly Outcome[];
  readonly current: number;
  readonly onChange: (index: number) => void;
}

const OPTION_HEIGHT = 28;
const PAGE_OPTIONS = 10;

function StatementList({
  outcomes,
  current,
  onChange,
  onClose,
}: StatementsProps & { readonly onClose: () => void }): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const id = useId();
  const virtualizer = useVirtualizer({
    count: outcomes.length,
    getScrollElement: () => list.current,
    estimateSize: () => OPTION_HEIGHT,
    overscan: PAGE_OPTIONS,
  });
  useEffect(() => virtualizer.scrollToIndex(current), [virtualizer, current]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    const place = placeAfterKey(
      { row: current, column: 0 },
      key,
      key === 'Home' || key === 'End',
      PAGE_OPTIONS,
    );
    if (place) onChange(clamp(place.row, 0, outcomes.length - 1));
    else if (key === 'Enter') onClose();
    else return;
    event.preventDefault();
  };
  return (
    <div
      ref={list}
      role="listbox"
      tabIndex={0}
      aria-label="Statements"
      aria-activedescendant={id}
      className={styles.list}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start, size }) => (
          <div
            key={index}
            id={index === current ? id : undefined}
            role="option"
            aria-selected={index === current}
            aria-posinset={index + 1}
            aria-setsize={outcomes.length}
            className={styles.option}
            data-quiet={!outcomes[index]!.rows && !outcomes[index]!.failure}
            style={{ top: start, height: size }}
            onClick={() => {
              onChange(index);
              onClose();
            }}
          >
            <OutcomeLabel outcome={outcomes[index]!} />{' '}
            <span className={styles.quiet}>{statusText(outcomes[index]!)}</span>{' '}
            <span className={styles.time}>{durationText(outcomes[index]!.ms)}</span>
          </div>
        ))}
      </div>
    </div>
  );
}

/** Steps through a run's statements, or lists them all. */
export function StatementPicker(props: StatementsProps): ReactNode {
  const { outcomes, current, onChange } = props;
  const [open, setOpen] = useState(false);
  return (
    <div className={styles.picker}>
      <Popover.Root open={open} onOpenChange={setOpen}>
        <Popover.Trigger asChild>
          <Button
            variant="quiet"
            className={styles.trigger}
            aria-label={`Statement ${current + 1} of ${outcomes.length}, line ${outcomes[current]!.location.line}`}
          >
            <OutcomeLabel outcome={outcomes[current]!} />
            <ChevronsUpDown aria-hidden />
          </Button>
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            aria-label="Choose a statement"
            className={styles.popover}
            align="start"
            sideOffset={4}
            collisionPadding={8}
          >
            <StatementList {...props} onClose={() => setOpen(false)} />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
      {outcomes.length > 1 && (
        <>
          <IconButton
            icon={ChevronLeft}
            label="Previous statement"
            onClick={() => onChange((current || outcomes.length) - 1)}
          />
          <span className={styles.quiet}>
            {current + 1} of {outcomes.length}
          </span>
          <IconButton
            icon={ChevronRight}
            label="Next statement"
            onClick={() => onChange((current + 1) % outcomes.length)}
          />
        </>
      )}
    </div>
  );
}
