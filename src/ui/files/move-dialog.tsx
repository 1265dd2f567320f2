import { isWithin, parentOf } from '../../workspace/paths.ts';
import { Button } from '../design/button.tsx';
import { Dialog } from '../design/dialog.tsx';
import { Select } from '../design/fields.tsx';
import { ask } from '../workspace/questions.tsx';
import { useWorkspace } from '../workspace/workspace-store.ts';
import styles from './dialogs.module.css';
import { moveInto } from './file-actions.ts';

const FORM = 'move-form';

/** Moving, for those who do not drag. */
export async function askWhereToMove(path: string): Promise<void> {
  const folders = useWorkspace.getState().folders.filter((folder) => !isWithin(folder, path));
  const chosen = await ask<string>((answer) => (
    <Dialog
      title={`Move ${path}`}
      description="Scripts that name it by its path will need the new one."
      onClose={() => answer()}
      actions={
        <>
          <Button onClick={() => answer()}>Cancel</Button>
          <Button variant="primary" type="submit" form={FORM}>
            Move
          </Button>
        </>
      }
    >
      <form id={FORM} className={styles.form} action={(data) => answer(String(data.get('folder')))}>
        <Select name="folder" aria-label="To folder" defaultValue={parentOf(path)}>
          <option value="">Top level</option>
          {folders.map((folder) => (
            <option key={folder} value={folder}>
              {folder}
            </option>
          ))}
        </Select>
      </form>
    </Dialog>
  ));
  if (chosen !== undefined) await moveInto(path, chosen);
}
