import { Tabs } from 'radix-ui';
import type { ComponentType, ReactNode } from 'react';
import { Boundary } from './boundary.tsx';
import styles from './tab-set.module.css';

export interface Tab {
  readonly title: string;
  readonly Content: ComponentType;
  /** Shown after the title, such as a `Count`. */
  readonly Badge?: ComponentType;
  /** Shown at the end of the tab bar while this tab is in front. */
  readonly Actions?: ComponentType;
  /** Otherwise the content exists only while it is in front. */
  readonly keepMounted?: true;
}

interface TabSetProps<Name extends string> {
  readonly label: string;
  readonly tabs: Readonly<Record<Name, Tab>>;
  readonly current: Name;
  readonly onChange: (name: Name) => void;
  /** Shown between the tab bar and the content. */
  readonly children?: ReactNode;
}

/** Fills its parent. */
export function TabSet<Name extends string>(props: TabSetProps<Name>): ReactNode {
  const { label, tabs, current, onChange, children } = props;
  const entries = Object.entries<Tab>(tabs);
  const { Actions }: Tab = tabs[current];
  return (
    <Tabs.Root className={styles.root} value={current} onValueChange={(name) => onChange(name as Name)}>
      <div className={styles.bar}>
        <Tabs.List className={styles.list} aria-label={label}>
          {entries.map(([name, { title, Badge }]) => (
            <Tabs.Trigger key={name} value={name} className={styles.tab}>
              {title}
              {Badge && <Badge />}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {Actions && <Actions />}
      </div>
      {children}
      <div className={styles.stack}>
        {entries.map(([name, { Content, keepMounted }]) => (
          <Tabs.Content key={name} value={name} className={styles.content} forceMount={keepMounted}>
            <Boundary>
              <Content />
            </Boundary>
          </Tabs.Content>
        ))}
      </div>
    </Tabs.Root>
  );
}

interface CountProps {
  readonly count: number;
  readonly tone?: 'error' | 'warning' | undefined;
}

/** Shows nothing for zero. */
export function Count({ count, tone }: CountProps): ReactNode {
  if (count === 0) return null;
  return (
    <span className={styles.count} data-tone={tone}>
      {count > 999 ? '999+' : count}
    </span>
  );
}
