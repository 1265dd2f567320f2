import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { baseName } from '../../host/files.ts';
import { closeTab, openFile, useWorkspace } from '../workspace/workspace-store.ts';
import styles from './tab-strip.module.css';

const MIDDLE_BUTTON = 1;

export function TabStrip({ panelId }: { readonly panelId: string }): ReactNode {
  const tabs = useWorkspace((state) => state.tabs);
  const open = useWorkspace((state) => state.open);
  const selected = useRef<HTMLButtonElement>(null);
  const movedByKey = useRef(false);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the ref follows the open file.
  useEffect(() => {
    selected.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    if (movedByKey.current) selected.current?.focus();
    movedByKey.current = false;
  }, [open]);

  const onKeyDown = (event: KeyboardEvent, index: number): void => {
    const steps: Record<string, number> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    const step = steps[event.key];
    if (step !== undefined) openFile(tabs.at(step % tabs.length)!);
    else if (event.key === 'Delete' || event.key === 'Backspace') closeTab(tabs[index]!);
    else return;
    event.preventDefault();
    movedByKey.current = useWorkspace.getState().open !== open;
  };

  return (
    <div role="tablist" aria-label="Open files" className={styles.strip}>
      {tabs.map((path, index) => {
        const name = baseName(path);
        const isAmbiguous = tabs.some((other) => other !== path && baseName(other) === name);
        return (
          <button
            key={path}
            ref={path === open ? selected : undefined}
            type="button"
            role="tab"
            title={path}
            className={styles.tab}
            tabIndex={path === open ? 0 : -1}
            aria-selected={path === open}
            aria-controls={panelId}
            aria-keyshortcuts="Delete"
            onClick={({ target }) =>
              ((target as Element).closest('[data-close]') ? closeTab : openFile)(path)
            }
            onAuxClick={({ button }) => button === MIDDLE_BUTTON && closeTab(path)}
            onKeyDown={(event) => onKeyDown(event, index)}
          >
            <span className={styles.name}>{isAmbiguous ? path : name}</span>
            {/* A tab may hold no other control, so the keyboard closes it with Delete. */}
            <span data-close aria-hidden title="Close (Delete)" className={styles.close}>
              <X />
            </span>
          </button>
        );
      })}
    </div>
  );
}
