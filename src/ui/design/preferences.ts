import { createJSONStorage, type PersistStorage } from 'zustand/middleware';

function orNull<Result>(access: () => Result): Result | null {
  try {
    return access();
  } catch {
    return null;
  }
}

/** `localStorage` for what can be lost without harm: where it is blocked or full, nothing is remembered. */
export const preferences = {
  getItem: (key: string): string | null => orNull(() => localStorage.getItem(key)),
  setItem: (key: string, value: string): void => void orNull(() => localStorage.setItem(key, value)),
  removeItem: (key: string): void => void orNull(() => localStorage.removeItem(key)),
};

/** The same, for zustand's `persist`. */
export function preferenceStorage<State>(): PersistStorage<State> | undefined {
  return createJSONStorage<State>(() => preferences);
}
