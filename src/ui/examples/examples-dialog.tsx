import type { ReactNode } from 'react';
import { LANGUAGE_LABELS } from '../../catalog/function-definition.ts';
import type { Example } from '../../dialects/content.ts';
import { closeDialog } from '../app/dialog-store.ts';
import { Boundary } from '../design/boundary.tsx';
import { Dialog } from '../design/dialog.tsx';
import { showFailure } from '../design/toasts.tsx';
import { useContent } from '../dialect/use-dialect.ts';
import { createWorkspace, useWorkspace } from '../workspace/workspace-store.ts';
import { exampleWorkspace } from './example-workspace.ts';
import styles from './examples-dialog.module.css';

export function ExamplesDialog(): ReactNode {
  return (
    <Dialog
      title="Examples"
      description="Each opens as a new workspace, so your own files stay as they are."
      wide
      onClose={closeDialog}
    >
      <Boundary>
        <Gallery />
      </Boundary>
    </Dialog>
  );
}

function openExample(example: Example): void {
  closeDialog();
  createWorkspace(example.title, exampleWorkspace(useWorkspace.getState().dialect, example)).catch(
    showFailure,
  );
}

function Gallery(): ReactNode {
  return (
    <div className={styles.gallery}>
      {useContent().examples.map((example) => (
        <button
          key={example.title}
          type="button"
          className={styles.example}
          onClick={() => openExample(example)}
        >
          <strong>{example.title}</strong>
          <span className={styles.summary}>{example.summary}</span>
          <span className={styles.languages}>
            {example.languages.map((language) => (
              <span key={language} data-language={language}>
                {LANGUAGE_LABELS[language]}
              </span>
            ))}
          </span>
        </button>
      ))}
    </div>
  );
}
