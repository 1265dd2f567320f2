import { FlaskConical, FolderCheck, RotateCw } from 'lucide-react';
import { type ReactNode, useDeferredValue } from 'react';
import { countOf, tally } from '../../checks/tests/test-result.ts';
import { Button } from '../design/button.tsx';
import { EmptyState } from '../design/empty-state.tsx';
import { Checkbox } from '../design/fields.tsx';
import report from '../design/report.module.css';
import { ScrollRegion } from '../design/scroll-region.tsx';
import { RunningNote } from '../results/running-note.tsx';
import { useRun } from '../run/run-store.ts';
import { failedTests, testAgain, testWorkspace } from './test-actions.ts';
import { FileResults } from './test-list.tsx';
import { allResults, runsApart, type Scope, useTests } from './tests-store.ts';

function NoTests({ scope }: { readonly scope: Scope | undefined }): ReactNode {
  const place = scope === 'workspace' ? 'this workspace' : scope?.path;
  return (
    <EmptyState
      icon={FlaskConical}
      title={place ? `There is no test in ${place}` : 'Nothing has been tested yet'}
    >
      Write a comment such as <code>-- test: twice(2) = 4</code> in a script, and press Test. The flask above
      a result writes one for you.
    </EmptyState>
  );
}

export default function TestsPane(): ReactNode {
  const running = useRun((state) => state.running);
  const state = useTests();
  const { scope, testing, watching } = state;
  const results = useDeferredValue(state.results);
  const all = allResults(state);
  const failed = countOf(all, 'failed') > 0;
  // A failure is announced once, and not at every pause in typing.
  const announces = failed && !testing && !watching;
  return (
    <div className={report.pane}>
      <div className={report.bar}>
        <Button icon={FolderCheck} aria-disabled={running} onClick={() => void testWorkspace()}>
          All files
        </Button>
        <Button
          icon={RotateCw}
          aria-disabled={running || !failed}
          onClick={() => void testAgain(failedTests())}
        >
          Repeat failed
        </Button>
        <Checkbox
          checked={watching}
          onChange={({ target }) => useTests.setState({ watching: target.checked })}
        >
          Repeat on edit
        </Checkbox>
        <div className={report.end}>
          <span
            key={String(announces)}
            role={announces ? 'alert' : 'status'}
            className={failed ? report.danger : report.muted}
          >
            {tally(all)}
          </span>
        </div>
      </div>
      <ScrollRegion label="Test results">
        {all.length === 0 && !testing && <NoTests scope={scope} />}
        {[...results].map(
          ([path, found]) => found.length > 0 && <FileResults key={path} path={path} results={found} />,
        )}
        {scope && runsApart(scope) && all.length > 0 && (
          <p className={report.note}>
            {scope === 'workspace' ? 'Each file' : 'This file'} ran on an empty database of its own. Your
            tables and functions are untouched.
          </p>
        )}
      </ScrollRegion>
      {testing && <RunningNote />}
    </div>
  );
}
