import type { LucideIcon } from 'lucide-react';
import { DropdownMenu, ContextMenu as RadixContextMenu } from 'radix-ui';
import { createContext, type ReactElement, type ReactNode, use } from 'react';
import styles from './menu.module.css';
import { focusIsTaken } from './return-focus.ts';

interface MenuProps {
  /** The button that opens it. */
  readonly trigger: ReactElement;
  readonly align?: 'start' | 'end';
  readonly children: ReactNode;
}

export function Menu({ trigger, align = 'start', children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={styles.menu}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={(event) => focusIsTaken() && event.preventDefault()}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

/** Radix has separate parts for each kind of menu. */
const MenuParts = createContext<Pick<typeof DropdownMenu, 'Item' | 'Separator'>>(DropdownMenu);

interface ContextMenuProps {
  readonly items: ReactNode;
  /** What opens it, on a right click, a long press or the menu key. */
  readonly children: ReactElement;
}

export function ContextMenu({ items, children }: ContextMenuProps): ReactNode {
  return (
    <RadixContextMenu.Root modal={false}>
      <RadixContextMenu.Trigger asChild>{children}</RadixContextMenu.Trigger>
      <RadixContextMenu.Portal>
        <RadixContextMenu.Content
          className={styles.menu}
          collisionPadding={8}
          onCloseAutoFocus={(event) => focusIsTaken() && event.preventDefault()}
        >
          <MenuParts value={RadixContextMenu}>{items}</MenuParts>
        </RadixContextMenu.Content>
      </RadixContextMenu.Portal>
    </RadixContextMenu.Root>
  );
}

interface MenuItemProps {
  readonly icon?: LucideIcon;
  /** Shown at its end, such as a shortcut. */
  readonly detail?: ReactNode;
  readonly disabled?: boolean;
  readonly onSelect: () => void;
  readonly children: ReactNode;
}

export function MenuItem({ icon: Icon, detail, children, ...rest }: MenuItemProps): ReactNode {
  const { Item } = use(MenuParts);
  return (
    <Item className={styles.item} {...rest}>
      {Icon && <Icon aria-hidden />}
      <span className={styles.label}>{children}</span>
      {detail && <span className={styles.detail}>{detail}</span>}
    </Item>
  );
}

export function MenuSeparator(): ReactNode {
  const { Separator } = use(MenuParts);
  return <Separator className={styles.separator} />;
}
