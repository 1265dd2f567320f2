import type { ComponentProps, ReactNode } from 'react';
import styles from './link-button.module.css';

/** Text that goes somewhere in the app. */
export function LinkButton(props: Omit<ComponentProps<'button'>, 'className'>): ReactNode {
  return <button type="button" className={styles.link} {...props} />;
}
