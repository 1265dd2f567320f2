// Serves what other features ask of the editor.
import type { EditorSupport } from '../../../compiler/editor-support.ts';
import { insertion } from '../../../language/statements.ts';
import { useEditorRequests } from '../editor-store.ts';
import { ACTIONS } from './actions.ts';
import { fileOf, offsetIn, pathOf, rangeAt, rangeIn } from './models.ts';
import { monaco } from './monaco.ts';

type Editor = monaco.editor.IStandaloneCodeEditor;

export function serveRequests(editor: Editor, support: EditorSupport): void {
  const { reveal, insert, action } = useEditorRequests.getState();
  const model = editor.getModel();
  if (!model) return;
  if (action) {
    useEditorRequests.setState({ action: undefined });
    void ACTIONS[action](editor);
  }
  if (reveal?.file === pathOf(model.uri)) {
    useEditorRequests.setState({ reveal: undefined });
    const range = rangeAt(reveal);
    editor.setPosition(range.getStartPosition());
    editor.revealRangeNearTopIfOutsideViewport(range);
    editor.focus();
  }
  if (insert !== undefined && model.getLanguageId() === 'sql') {
    useEditorRequests.setState({ insert: undefined });
    const file = fileOf(model);
    // A cursor at the very start has not been placed. At the end, a new query's result is the one on show.
    const edits = insertion(
      support,
      file,
      offsetIn(model, editor.getPosition()!) || file.text.length,
      insert,
    );
    editor.pushUndoStop();
    editor.executeEdits(
      'insert',
      edits.map(({ span, text }) => ({ range: rangeIn(model, span), text })),
      (inverse) => [monaco.Selection.fromPositions(inverse.at(-1)!.range.getEndPosition())],
    );
    editor.pushUndoStop();
    editor.revealPositionInCenterIfOutsideViewport(editor.getPosition()!);
    editor.focus();
  }
}
