// The parts of testing that are on show before its pane has loaded.
import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Outcome } from '../../engine/api.ts';
import { Button, IconButton } from '../design/button.tsx';
import { shortcutText } from '../design/keys.tsx';
import { Count } from '../design/tab-set.tsx';
import { showFailure } from '../design/toasts.tsx';
import { occupyEngine, useRun } from '../run/run-store.ts';
import { testOpenFile } from './test-actions.ts';
import { TEST_SHORTCUT } from './test-commands.ts';
import { allResults, useTests } from './tests-store.ts';

export function TestButton(): ReactNode {
  const running = useRun((state) => state.running);
  return (
    <Button
      icon={FlaskConical}
      title={shortcutText(TEST_SHORTCUT)}
      aria-disabled={running}
      onClick={() => void testOpenFile()}
    >
      Test
    </Button>
  );
}

export function TestsBadge(): ReactNode {
  const failed = useTests((state) => allResults(state).filter(({ status }) => status === 'failed').length);
  return <Count count={failed} tone="error" />;
}

export function KeepResultButton({ outcome }: { readonly outcome: Outcome }): ReactNode {
  const running = useRun((state) => state.running);
  const keep = (): Promise<void> =>
    occupyEngine(async (signal) => (await import('./keep-result.ts')).keepResult(outcome, signal)).catch(
      showFailure,
    );
  return (
    <IconButton
      icon={FlaskConical}
      label="Expect this result"
      title="Keep this result as a test"
      aria-disabled={running}
      onClick={() => void keep()}
    />
  );
}
