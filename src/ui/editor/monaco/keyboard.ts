import { monaco } from './monaco.ts';

const { KeyCode, KeyMod } = monaco;

/** Monaco's own uses of keys that belong to the app's commands. */
export function releaseAppShortcuts(): void {
  const keys = [KeyMod.CtrlCmd | KeyCode.Enter, KeyMod.CtrlCmd | KeyMod.Shift | KeyCode.Enter];
  monaco.editor.addKeybindingRules(keys.map((keybinding) => ({ keybinding, command: null })));
}

/** Tab indents, except straight after Escape, when it leaves the editor. */
export function letTabLeave(editor: monaco.editor.IStandaloneCodeEditor): void {
  editor.onKeyDown(({ keyCode }) => {
    if (keyCode !== KeyCode.Tab && keyCode !== KeyCode.Shift)
      editor.updateOptions({ tabFocusMode: keyCode === KeyCode.Escape });
  });
  editor.onDidBlurEditorText(() => editor.updateOptions({ tabFocusMode: false }));
}
