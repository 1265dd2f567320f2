import { expect, test } from 'vitest';
import { newWorkspace, withEntries, withFile, withMove, withoutPaths } from './edits.ts';

const files = new Map([
  ['main.sql', 'main'],
  ['lib/f.py', 'f'],
  ['library.csv', Buffer.from('a')],
]);
const workspace = {
  ...newWorkspace('W', { dialect: 'duckdb', files, folders: ['lib/empty'], open: 'lib/f.py' }),
  tabs: ['main.sql', 'lib/f.py'],
};

test('a folder moves with its files, empty folders and tabs', () => {
  const moved = withMove(workspace, 'lib', 'src/py');
  expect([...moved.files.keys()]).toEqual(['main.sql', 'src/py/f.py', 'library.csv']);
  expect(moved).toMatchObject({
    folders: ['src', 'src/py', 'src/py/empty'],
    open: 'src/py/f.py',
    tabs: ['main.sql', 'src/py/f.py'],
  });
  expect(withMove(workspace, 'library.csv', 'a.txt').files.get('a.txt')).toBe('a');
});

test('no edit overwrites by accident or breaks the tree', () => {
  expect(() => withMove(workspace, 'main.sql', 'lib/f.py')).toThrow('already a file named lib/f.py');
  expect(() => withMove(workspace, 'lib', 'lib/empty/lib')).toThrow('into itself');
  expect(() => withFile(workspace, 'lib', '')).toThrow('already a folder named lib');
  expect(() => withFile(workspace, 'main.sql/x', '')).toThrow('already a file named main.sql');
  expect(() => withFile(workspace, '../x', '')).toThrow('outside');
});

test('what was deleted comes back, beside whatever has taken its name', () => {
  const [without, removed] = withoutPaths(workspace, ['lib']);
  expect(without).toMatchObject({ folders: [], open: 'main.sql', tabs: ['main.sql'] });
  const [restored] = withEntries(withFile(without, 'lib/f.py', 'new'), removed);
  expect(Object.fromEntries(restored.files)).toMatchObject({ 'lib/f.py': 'new', 'lib/f-2.py': 'f' });
  expect(restored.folders).toEqual(workspace.folders);
  expect(withoutPaths(workspace, ['lib/f.py', 'lib/empty'])[0].folders).toEqual(['lib']);
});
