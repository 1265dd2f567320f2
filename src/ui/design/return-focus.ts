import { useState } from 'react';

/** Whether something has taken the focus since the element that had it went away. */
export function focusIsTaken(): boolean {
  return document.activeElement !== document.body;
}

/** A menu's item is gone by the time its dialog closes, so the menu's button stands in for it. */
function opener(): HTMLElement | null {
  const menuButton = document.activeElement?.closest('[role="menu"]')?.getAttribute('aria-labelledby');
  return menuButton ? document.getElementById(menuButton) : (document.activeElement as HTMLElement | null);
}

/** An `onCloseAutoFocus` for a dialog with no trigger: the focus goes back to where it was when it opened. */
export function useReturnFocus(): (event: Event) => void {
  const [element] = useState(opener);
  return (event) => {
    event.preventDefault();
    if (!focusIsTaken()) element?.focus();
  };
}
