/** A region's main control, in order of preference: the editor's text, the tab in front, or anything. */
const ENTRIES = ['[role="textbox"], textarea[aria-label]', '[role="tab"][aria-selected="true"]', 'button'];

/** Moves the focus to the next or the previous of the elements marked `data-region`. */
export function focusRegion(step: 1 | -1): void {
  const regions = [...document.querySelectorAll('[data-region]')];
  const current = regions.findIndex((region) => region.contains(document.activeElement));
  const next = regions.at((Math.max(current, step > 0 ? -1 : 0) + step) % regions.length);
  ENTRIES.flatMap((selector) => next?.querySelector<HTMLElement>(selector) ?? [])[0]?.focus();
}
