import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { preferenceStorage } from './preferences.ts';

export type Theme = 'light' | 'dark';

interface ThemeState {
  /** Unset, the theme follows the system's. */
  readonly chosen: Theme | undefined;
  readonly system: Theme;
}

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (prefersDark.matches ? 'dark' : 'light');
const themeOf = ({ chosen, system }: ThemeState): Theme => chosen ?? system;

const useThemeState = create<ThemeState>()(
  persist((): ThemeState => ({ chosen: undefined, system: systemTheme() }), {
    name: 'udfiddle-theme',
    storage: preferenceStorage(),
    partialize: ({ chosen }) => ({ chosen }),
  }),
);

export function useTheme(): Theme {
  return useThemeState(themeOf);
}

export function toggleTheme(): void {
  const state = useThemeState.getState();
  const next = themeOf(state) === 'dark' ? 'light' : 'dark';
  useThemeState.setState({ chosen: next === state.system ? undefined : next });
}

function applyTheme(state: ThemeState): void {
  document.documentElement.dataset.theme = themeOf(state);
}

applyTheme(useThemeState.getState());
useThemeState.subscribe(applyTheme);
prefersDark.addEventListener('change', () => useThemeState.setState({ system: systemTheme() }));
