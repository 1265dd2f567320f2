import { Hammer } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../design/button.tsx';
import { rebuild } from './rebuild.ts';
import { useRun } from './run-store.ts';

export function RebuildButton(): ReactNode {
  const running = useRun((state) => state.running);
  return (
    <Button icon={Hammer} aria-disabled={running} onClick={() => void rebuild()}>
      Rebuild
    </Button>
  );
}
