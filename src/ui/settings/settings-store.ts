import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { preferenceStorage } from '../design/preferences.ts';

/** These belong to the browser. No workspace or link carries them. */
export interface Settings {
  /** Unset, Python packages come from Pyodide's distribution and PyPI. */
  readonly packageIndex: string | undefined;
}

export const useSettings = create<Settings>()(
  persist((): Settings => ({ packageIndex: undefined }), {
    name: 'udfiddle-settings',
    storage: preferenceStorage(),
  }),
);
