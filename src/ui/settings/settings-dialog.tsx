import { type ReactNode, type SubmitEvent, useId, useState } from 'react';
import { closeDialog } from '../app/dialog-store.ts';
import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';
import { TextInput } from '../design/fields.tsx';
import styles from './settings.module.css';
import { useSettings } from './settings-store.ts';

function indexProblem(text: string): string | undefined {
  if (text === '') return undefined;
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text))
    return 'Give a whole URL that starts with https:// or http://.';
  const { username, password } = new URL(text);
  return username || password
    ? 'A browser cannot fetch a URL that holds a user name or password.'
    : undefined;
}

export function SettingsDialog(): ReactNode {
  const id = useId();
  const [index, setIndex] = useState(useSettings.getState().packageIndex ?? '');
  const [problem, setProblem] = useState<string>();
  const save = (event: SubmitEvent): void => {
    event.preventDefault();
    const found = indexProblem(index.trim());
    setProblem(found);
    if (found) return;
    useSettings.setState({ packageIndex: index.trim() || undefined });
    closeDialog();
  };
  const actions = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button variant="primary" type="submit" form={id}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog
      title="Settings"
      description="They stay in this browser, and apply to every workspace."
      actions={actions}
      onClose={closeDialog}
    >
      <form id={id} className={styles.field} onSubmit={save}>
        <label htmlFor={`${id}-index`}>Python package index</label>
        <TextInput
          id={`${id}-index`}
          inputMode="url"
          placeholder="https://example.com/simple/"
          aria-describedby={`${id}-help`}
          aria-invalid={problem !== undefined}
          value={index}
          onChange={(event) => setIndex(event.target.value)}
        />
        {problem && (
          <p role="alert" className={styles.problem}>
            {problem}
          </p>
        )}
        <p id={`${id}-help`} className={styles.help}>
          Where <code>PACKAGES</code> come from. Leave it empty for Pyodide’s distribution and PyPI. You are
          asked before anything is downloaded.
        </p>
      </form>
    </Dialog>
  );
}
