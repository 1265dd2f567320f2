import { type ReactNode, useState } from 'react';
import { formatOf } from '../../workspace/import/formats.ts';
import { extensionForText } from '../../workspace/import/pasted-text.ts';
import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';
import { TextInput } from '../design/fields.tsx';
import styles from './paste-dialog.module.css';

interface PasteDialogProps {
  readonly initialText: string;
  readonly onAdd: (name: string, text: string) => void;
  readonly onClose: () => void;
}

export default function PasteDialog({ initialText, onAdd, onClose }: PasteDialogProps): ReactNode {
  const [text, setText] = useState(initialText);
  const [typedName, setTypedName] = useState('');
  const extension = extensionForText(text) ?? 'csv';
  const stem = typedName.trim() || 'pasted';
  const name = formatOf(stem) ? stem : `${stem}.${extension}`;
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={text.trim() === ''} onClick={() => onAdd(name, text)}>
        Add
      </Button>
    </>
  );
  return (
    <Dialog
      title="Paste data"
      description="Cells from a spreadsheet, or CSV, TSV or JSON text."
      onClose={onClose}
      actions={actions}
    >
      <div className={styles.fields}>
        <textarea
          className={styles.text}
          aria-label="Data"
          wrap="off"
          rows={10}
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        {/* biome-ignore lint/a11y/noLabelWithoutControl: `TextInput` is the control. */}
        <label className={styles.name}>
          File name
          <TextInput
            placeholder={name}
            value={typedName}
            onChange={({ target }) => setTypedName(target.value)}
          />
        </label>
      </div>
    </Dialog>
  );
}
