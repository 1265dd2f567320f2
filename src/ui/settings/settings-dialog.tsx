import { type ReactNode, type SubmitEvent, useId, useState } from 'react';
import { indexUrl } from '../../engine/packages/package-installer.ts';
import { DEFAULT_INDEX } from '../../engine/packages/package-source.ts';
import { messageOf } from '../../host/host.ts';
import { closeDialog } from '../app/dialog-store.ts';
import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';
import { TextInput } from '../design/fields.tsx';
import styles from './settings.module.css';
import { useSettings } from './settings-store.ts';

export function SettingsDialog(): ReactNode {
  const id = useId();
  const [index, setIndex] = useState(useSettings.getState().packageIndex ?? '');
  const [problem, setProblem] = useState<string>();
  const save = (event: SubmitEvent): void => {
    event.preventDefault();
    try {
      useSettings.setState({ packageIndex: index.trim() ? indexUrl(index.trim()) : undefined });
      closeDialog();
    } catch (error) {
      setProblem(`Not saved: ${messageOf(error)}.`);
    }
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
          placeholder={DEFAULT_INDEX}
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
