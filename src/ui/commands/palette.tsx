import { Command as Cmdk } from 'cmdk';
import { Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useRef, useState } from 'react';
import { closeDialog } from '../app/dialog-store.ts';
import { Keys } from '../design/keys.tsx';
import { useReturnFocus } from '../design/return-focus.ts';
import styles from './palette.module.css';
import { type Entry, searchEntries, usePaletteGroups } from './palette-entries.ts';
import { runCommand } from './run-command.ts';

export function Palette(): ReactNode {
  const [search, setSearch] = useState('');
  const groups = searchEntries(usePaletteGroups(), search);
  const returnFocus = useReturnFocus();
  const chosen = useRef<Entry>(undefined);
  const choose = (entry: Entry): void => {
    chosen.current = entry;
    closeDialog();
  };
  // A command runs once the palette has let go of the focus, so that it can move it.
  const afterClosing = (event: Event): void => {
    returnFocus(event);
    if (chosen.current) void runCommand(chosen.current);
  };
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className={styles.backdrop} />
        <Dialog.Content
          className={styles.palette}
          aria-modal
          aria-describedby={undefined}
          onCloseAutoFocus={afterClosing}
        >
          <Dialog.Title hidden>Commands</Dialog.Title>
          <Cmdk label="Find a command, file or function" shouldFilter={false} vimBindings={false} loop>
            <div className={styles.search}>
              <Search aria-hidden />
              <Cmdk.Input
                placeholder="Find a command, file or function"
                value={search}
                onValueChange={setSearch}
              />
            </div>
            <Cmdk.List className={styles.list}>
              {groups.map(({ title, commands }) => (
                <Cmdk.Group key={title} heading={title}>
                  {commands.map((entry) => (
                    <Item
                      key={entry.key ?? entry.title}
                      group={title}
                      entry={entry}
                      onSelect={() => choose(entry)}
                    />
                  ))}
                </Cmdk.Group>
              ))}
            </Cmdk.List>
            {groups.length === 0 && (
              <p className={styles.nothing} role="status">
                Nothing matches.
              </p>
            )}
          </Cmdk>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface ItemProps {
  readonly group: string;
  readonly entry: Entry;
  readonly onSelect: () => void;
}

function Item({
  group,
  entry: { key, title, icon: Icon, detail, shortcut },
  onSelect,
}: ItemProps): ReactNode {
  return (
    <Cmdk.Item className={styles.item} value={`${group} ${key ?? title}`} onSelect={onSelect}>
      <Icon aria-hidden />
      <span className={styles.label}>{title}</span>
      {detail && <span className={styles.detail}>{detail}</span>}
      {shortcut && <Keys shortcut={shortcut} />}
    </Cmdk.Item>
  );
}
