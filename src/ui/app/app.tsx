import { Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../design/button.tsx';
import { useTheme } from '../design/theme.ts';
import { Toasts } from '../design/toasts.tsx';
import { EditorArea } from '../editor/editor-area.tsx';
import { FilesPanel } from '../files/files-panel.tsx';
import { ResultsPane } from '../results/results-pane.tsx';
import { runActiveFile, stop, useRun } from '../run/run-store.ts';

export function App(): ReactNode {
  const { running, runsEnded } = useRun();
  useTheme();
  return (
    <div
      data-runs-ended={runsEnded}
      style={{ display: 'grid', grid: '40px 1fr 1fr / 260px 1fr', height: '100%' }}
    >
      <header style={{ gridColumn: '1 / 3' }}>
        <Button variant="primary" icon={Play} disabled={running} onClick={() => void runActiveFile()}>
          Run
        </Button>
        <Button icon={Square} disabled={!running} onClick={stop}>
          Stop
        </Button>
      </header>
      <aside style={{ gridRow: '2 / 4', minHeight: 0 }}>
        <FilesPanel />
      </aside>
      <div style={{ minHeight: 0, minWidth: 0 }}>
        <EditorArea />
      </div>
      <div style={{ minHeight: 0, minWidth: 0 }}>
        <ResultsPane />
      </div>
      <Toasts />
    </div>
  );
}
