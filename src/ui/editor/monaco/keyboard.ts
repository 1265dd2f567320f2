import { monaco } from './monaco.ts';

const { KeyCode } = monaco;

/** Two keys whose meaning depends on the key before. */
export function adaptKeys(editor: monaco.editor.ICodeEditor): void {
  editor.onKeyDown(({ keyCode, ctrlKey }) => {
    // Tab indents, except straight after Escape, when it leaves the editor.
    if (keyCode !== KeyCode.Tab && keyCode !== KeyCode.Shift)
      editor.updateOptions({ tabFocusMode: keyCode === KeyCode.Escape });
    // A line of SQL often ends in a name, so Enter takes a suggestion only once the user has picked or asked for one.
    const picks =
      keyCode === KeyCode.UpArrow || keyCode === KeyCode.DownArrow || (ctrlKey && keyCode === KeyCode.Space);
    if (keyCode !== KeyCode.Enter) editor.updateOptions({ acceptSuggestionOnEnter: picks ? 'on' : 'off' });
  });
  editor.onDidBlurEditorText(() => editor.updateOptions({ tabFocusMode: false }));
}
