import clsx from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { IconButton } from './button.tsx';
import styles from './dialog.module.css';
import { useReturnFocus } from './return-focus.ts';

interface DialogProps {
  readonly title: string;
  readonly description: ReactNode;
  readonly onClose: () => void;
  readonly wide?: boolean;
  /** Leaves the page behind it usable. */
  readonly modeless?: boolean;
  /** The buttons at its foot. */
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

/** A dialog, open for as long as it is rendered. */
export function Dialog({
  title,
  description,
  onClose,
  wide,
  modeless,
  actions,
  children,
}: DialogProps): ReactNode {
  const returnFocus = useReturnFocus();
  return (
    <Radix.Root open modal={!modeless} onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={styles.backdrop} />
        <Radix.Content
          className={clsx(styles.dialog, wide && styles.wide)}
          aria-modal={!modeless}
          onInteractOutside={(event) => modeless && event.preventDefault()}
          onCloseAutoFocus={returnFocus}
        >
          <div className={styles.header}>
            <Radix.Title className={styles.title}>{title}</Radix.Title>
            <Radix.Description className={styles.description}>{description}</Radix.Description>
          </div>
          {children && <div className={styles.body}>{children}</div>}
          {actions && <div className={styles.actions}>{actions}</div>}
          <Radix.Close asChild>
            <IconButton icon={X} label="Close" className={styles.close} />
          </Radix.Close>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
