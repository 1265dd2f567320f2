import { useVirtualizer } from '@tanstack/react-virtual';
import { CircleX, Eraser, ScrollText, TriangleAlert } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { LogEntry } from '../../engine/api.ts';
import { IconButton } from '../design/button.tsx';
import { EmptyState } from '../design/empty-state.tsx';
import { Count } from '../design/tab-set.tsx';
import { clearLog, useLog } from '../run/engine.ts';
import styles from './log-pane.module.css';

const LINE_HEIGHT = 25;

export function LogPane(): ReactNode {
  const entries = useLog((state) => state.entries);
  if (entries.length > 0) return <Lines entries={entries} />;
  return (
    <EmptyState icon={ScrollText} title="Nothing was printed">
      What your code writes with <code>print</code> or <code>console.log</code> appears here.
    </EmptyState>
  );
}

function Lines({ entries }: { readonly entries: readonly LogEntry[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const lines = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 20,
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div ref={scroller} className={styles.log} role="log" aria-label="Log" aria-live="off" tabIndex={0}>
      <div className={styles.lines} style={{ height: lines.getTotalSize() }}>
        {lines.getVirtualItems().map(({ index, start }) => {
          const { level, source, text } = entries[index]!;
          return (
            <div
              key={index}
              ref={lines.measureElement}
              data-index={index}
              data-level={level}
              className={styles.line}
              style={{ top: start }}
            >
              <span className={styles.level}>
                {level === 'error' && <CircleX role="img" aria-label="Error" />}
                {level === 'warning' && <TriangleAlert role="img" aria-label="Warning" />}
              </span>
              <samp className={styles.text}>{text}</samp>
              <span className={styles.source} title={source}>
                {source}
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}

export function LogBadge(): ReactNode {
  const entries = useLog((state) => state.entries);
  const worst = (['error', 'warning'] as const).find((tone) => entries.some(({ level }) => level === tone));
  return <Count count={entries.length} tone={worst} />;
}

export function LogActions(): ReactNode {
  return <IconButton icon={Eraser} label="Clear the log" onClick={clearLog} />;
}
