import type { LucideIcon } from 'lucide-react';

/** Something that the palette can do. Each feature lists its own, and `all-commands.ts` gathers them. */
export interface Command {
  readonly title: string;
  readonly icon: LucideIcon;
  /** Such as `Mod+Shift+Enter`, where Mod is Ctrl or ⌘. It works everywhere, the editor included. */
  readonly shortcut?: string;
  readonly enabled?: () => boolean;
  run(): void | Promise<void>;
}

export interface CommandGroup {
  readonly title: string;
  readonly commands: readonly Command[];
}
