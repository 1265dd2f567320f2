import { Moon, PanelLeft, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { DIALECTS } from '../../dialects/registry.ts';
import { IconButton } from '../design/button.tsx';
import { Select } from '../design/fields.tsx';
import { toggleTheme, useTheme } from '../design/theme.ts';
import { RunButtons } from '../run/run-buttons.tsx';
import { setDialect, useWorkspace } from '../workspace/workspace-store.ts';
import { toggleSidebar, useLayout } from './layout-store.ts';
import styles from './top-bar.module.css';

export function TopBar(): ReactNode {
  const sidebarOpen = useLayout((state) => state.sidebarOpen);
  const dark = useTheme() === 'dark';
  return (
    <header className={styles.bar}>
      <div className={styles.identity}>
        <IconButton
          icon={PanelLeft}
          label={sidebarOpen ? 'Hide the sidebar' : 'Show the sidebar'}
          onClick={toggleSidebar}
        />
        <h1 className={styles.logo}>
          <img src="./icon.svg" alt="" width={20} height={20} />
          <span>UDFiddle</span>
        </h1>
        {/* The workspace menu goes here. */}
      </div>
      <div className={styles.actions}>
        <DialectSelect />
        <RunButtons />
      </div>
      <div className={styles.tools}>
        <IconButton
          icon={dark ? Sun : Moon}
          label={dark ? 'Use the light theme' : 'Use the dark theme'}
          onClick={toggleTheme}
        />
      </div>
    </header>
  );
}

function DialectSelect(): ReactNode {
  const dialect = useWorkspace((state) => state.dialect);
  return (
    <Select aria-label="Dialect" value={dialect} onChange={(event) => setDialect(event.target.value)}>
      {DIALECTS.map(({ name, label }) => (
        <option key={name} value={name}>
          {label}
        </option>
      ))}
    </Select>
  );
}
