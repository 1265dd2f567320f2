import { CircleHelp, CircleX, Info } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ImportOptions } from '../../workspace/import/options.ts';
import type { Preview } from '../../workspace/import/preview.ts';
import type { Note } from '../../workspace/import/reading.ts';
import { Button } from '../design/button.tsx';
import styles from './findings.module.css';

interface Choosing {
  readonly onChoose: (options: ImportOptions) => void;
}

export function Problem({
  problem,
  onChoose,
}: Choosing & { readonly problem: NonNullable<Preview['problem']> }): ReactNode {
  const isQuestion = problem.choices.length > 0;
  return (
    <div className={styles.problem} data-question={isQuestion}>
      {isQuestion ? <CircleHelp aria-hidden /> : <CircleX aria-hidden />}
      <div role={isQuestion ? 'status' : 'alert'}>
        <strong>{isQuestion ? 'Choose how to read this file' : 'This file cannot be read'}</strong>
        <p className={styles.message}>{problem.message}</p>
      </div>
      {isQuestion && (
        <div className={styles.choices}>
          {problem.choices.map(({ label, options }) => (
            <Button key={label} onClick={() => onChoose(options)}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

export function Notes({ notes, onChoose }: Choosing & { readonly notes: readonly Note[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <ul className={styles.notes} aria-label="Notes on this file">
      {notes.map(({ text, choice }) => (
        <li key={text} className={styles.note}>
          <Info aria-hidden />
          <span>
            {text}{' '}
            {choice && (
              <button type="button" className={styles.link} onClick={() => onChoose(choice.options)}>
                {choice.label}
              </button>
            )}
          </span>
        </li>
      ))}
    </ul>
  );
}
