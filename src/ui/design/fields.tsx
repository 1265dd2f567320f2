import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import styles from './fields.module.css';

export function TextInput({ className, ...rest }: ComponentProps<'input'>): ReactNode {
  return (
    <input
      type="text"
      autoComplete="off"
      spellCheck={false}
      className={clsx(styles.control, className)}
      {...rest}
    />
  );
}

export function Select({ className, ...rest }: ComponentProps<'select'>): ReactNode {
  return <select className={clsx(styles.control, className)} {...rest} />;
}

export function Checkbox({ children, ...rest }: ComponentProps<'input'>): ReactNode {
  return (
    <label className={styles.checkbox}>
      <input type="checkbox" {...rest} />
      {children}
    </label>
  );
}
