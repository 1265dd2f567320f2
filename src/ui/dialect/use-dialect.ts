// What the workspace's dialect provides, loaded when a component first asks.
import { use, useEffect, useState } from 'react';
import type { Dialect } from '../../compiler/dialect.ts';
import type { DialectContent, Template } from '../../dialects/content.ts';
import { loadContent, loadDialect } from '../../dialects/registry.ts';
import { showFailure } from '../design/toasts.tsx';
import { useWorkspace } from '../workspace/workspace-store.ts';

/** `use` needs the same promise on every render. */
function suspendingHook<Loaded>(load: (dialect: string) => Promise<Loaded>): () => Loaded {
  const loads = new Map<string, Promise<Loaded>>();
  return function useLoaded() {
    const dialect = useWorkspace((state) => state.dialect);
    if (!loads.has(dialect)) loads.set(dialect, load(dialect));
    return use(loads.get(dialect)!);
  };
}

/** Suspends, so it needs a `Boundary`. */
export const useDialect: () => Dialect = suspendingHook(loadDialect);

/** Suspends, so it needs a `Boundary`. */
export const useContent: () => DialectContent = suspendingHook(loadContent);

/** Empty until they have loaded. */
export function useTemplates(): readonly Template[] {
  const dialect = useWorkspace((state) => state.dialect);
  const [templates, setTemplates] = useState<readonly Template[]>([]);
  useEffect(() => {
    loadContent(dialect).then((content) => setTemplates(content.templates), showFailure);
  }, [dialect]);
  return templates;
}
