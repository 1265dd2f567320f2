import { type ReactNode, useId, useState } from 'react';
import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';
import { TextInput } from '../design/fields.tsx';
import { ask } from './questions.tsx';
import styles from './workspace-menu.module.css';

interface NameQuestion {
  readonly title: string;
  readonly verb: string;
  readonly initial: string;
}

export function askForName(question: NameQuestion): Promise<string | undefined> {
  return ask<string>((answer) => <NameDialog {...question} answer={answer} />);
}

function NameDialog({
  title,
  verb,
  initial,
  answer,
}: NameQuestion & { answer(name?: string): void }): ReactNode {
  const [name, setName] = useState(initial);
  const form = useId();
  return (
    <Dialog
      title={title}
      description="A workspace is a set of files, saved in this browser as you type."
      onClose={() => answer()}
      actions={
        <>
          <Button onClick={() => answer()}>Cancel</Button>
          <Button variant="primary" type="submit" form={form} disabled={name.trim() === ''}>
            {verb}
          </Button>
        </>
      }
    >
      <form id={form} action={() => answer(name.trim())} className={styles.form}>
        <TextInput
          aria-label="Name"
          maxLength={80}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </form>
    </Dialog>
  );
}
