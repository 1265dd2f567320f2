import { SearchCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CatalogFunction } from '../../catalog/function-definition.ts';
import { Button } from '../design/button.tsx';
import { useRun } from '../run/run-store.ts';
import { checkFunction } from './checks-store.ts';

export function CheckButton({ entry }: { readonly entry: CatalogFunction }): ReactNode {
  const running = useRun((state) => state.running);
  return (
    <Button icon={SearchCheck} aria-disabled={running} onClick={() => void checkFunction(entry)}>
      Check for bugs
    </Button>
  );
}
