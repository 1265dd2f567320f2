import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';
import { ask } from '../workspace/questions.tsx';
import styles from './dialogs.module.css';

type Choice = 'replace' | 'keep-both';

export function askAboutClash(paths: readonly string[]): Promise<Choice | undefined> {
  const one = paths.length === 1;
  return ask<Choice>((answer) => (
    <Dialog
      title={one ? `${paths[0]} already exists` : `${paths.length} files already exist`}
      description="Keeping both gives the new file a number. Replacing can be undone."
      onClose={() => answer()}
      actions={
        <>
          <Button onClick={() => answer()}>Cancel</Button>
          <Button onClick={() => answer('replace')}>Replace</Button>
          <Button variant="primary" autoFocus onClick={() => answer('keep-both')}>
            Keep both
          </Button>
        </>
      }
    >
      {!one && (
        <p className={styles.paths}>
          {paths.slice(0, 8).join('\n')}
          {paths.length > 8 && `\nand ${paths.length - 8} more`}
        </p>
      )}
    </Dialog>
  ));
}
