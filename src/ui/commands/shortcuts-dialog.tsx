import type { ReactNode } from 'react';
import { closeDialog } from '../app/dialog-store.ts';
import { Dialog } from '../design/dialog.tsx';
import { Keys } from '../design/keys.tsx';
import { editorCommands } from '../editor/editor-commands.ts';
import { COMMAND_GROUPS } from './all-commands.ts';
import styles from './shortcuts-dialog.module.css';

/** Keys that the editor handles by itself. */
const EDITOR_KEYS = [
  { title: 'Suggest', shortcut: 'Ctrl+Space' },
  { title: 'Go to the definition', shortcut: 'F12' },
  { title: 'Comment or uncomment', shortcut: 'Mod+/' },
  { title: 'Find', shortcut: 'Mod+F' },
  { title: 'All of the editor’s commands', shortcut: 'F1' },
  { title: 'Leave the editor', shortcut: 'Esc, Tab' },
];

export function ShortcutsDialog(): ReactNode {
  const groups = COMMAND_GROUPS.map((group) =>
    group === editorCommands ? { ...group, commands: [...group.commands, ...EDITOR_KEYS] } : group,
  )
    .map(({ title, commands }) => ({ title, commands: commands.filter(({ shortcut }) => shortcut) }))
    .filter(({ commands }) => commands.length > 0);
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="Every other command is in the palette."
      wide
      onClose={closeDialog}
    >
      <div className={styles.groups}>
        {groups.map(({ title, commands }) => (
          <section key={title} className={styles.group}>
            <h3>{title}</h3>
            <dl>
              {commands.map(({ title, shortcut }) => (
                <div key={title}>
                  <dt>{title}</dt>
                  <dd>
                    <Keys shortcut={shortcut!} />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
