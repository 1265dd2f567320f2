import { Check, ChevronsUpDown, Folder, Lock } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { WorkspaceSummary } from '../../workspace/storage/workspace-database.ts';
import { Button } from '../design/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../design/menu.tsx';
import { library } from './saving.ts';
import { switchTo } from './workspace-actions.ts';
import { workspaceCommands } from './workspace-commands.ts';
import styles from './workspace-menu.module.css';
import { useWorkspace } from './workspace-store.ts';

export function WorkspaceMenu(): ReactNode {
  const name = useWorkspace((state) => state.name);
  const trigger = (
    <Button variant="quiet" className={styles.trigger} aria-label={`Workspace: ${name}`} title="Workspaces">
      <span className={styles.name}>{name}</span>
      <ChevronsUpDown aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {workspaceCommands.commands.map(({ title, icon, run }) => (
        <MenuItem key={title} icon={icon} onSelect={run}>
          {title}
        </MenuItem>
      ))}
      <MenuSeparator />
      <WorkspaceList />
    </Menu>
  );
}

/** It is read each time the menu opens, and comes last so that its arrival moves nothing under the pointer. */
function WorkspaceList(): ReactNode {
  const openId = useWorkspace((state) => state.id);
  const [all, setAll] = useState<readonly WorkspaceSummary[]>([]);
  useEffect(() => void library.list().then(setAll), []);
  return all.map((summary) => (
    <MenuItem
      key={summary.id}
      icon={summary.id === openId ? Check : summary.unreadable ? Lock : Folder}
      detail={summary.id === openId ? 'open' : detailOf(summary)}
      onSelect={() => switchTo(summary)}
    >
      {summary.name}
    </MenuItem>
  ));
}

function detailOf({ unreadable, savedAt }: WorkspaceSummary): string {
  if (unreadable) return unreadable === 'newer' ? 'from a newer version' : 'damaged';
  const saved = new Date(savedAt);
  const today = saved.toDateString() === new Date().toDateString();
  return saved.toLocaleString(undefined, today ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}
