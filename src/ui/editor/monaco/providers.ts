// Puts Monaco's questions about a script to the language worker.
import type { Answer, Question } from '../../../browser/serve-language.ts';
import type { Completion } from '../../../language/completion.ts';
import { locate } from '../../../sql/source.ts';
import { revealLocation } from '../editor-store.ts';
import { language } from '../language.ts';
import { plainText, sqlBlock } from './markdown.ts';
import { fileOf, modelFor, offsetIn, pathOf, rangeAt, rangeIn } from './models.ts';
import { monaco } from './monaco.ts';

type Model = monaco.editor.ITextModel;

const { languages } = monaco;
const { CompletionItemKind: Kind } = languages;

const KINDS: Readonly<Record<Completion['kind'], monaco.languages.CompletionItemKind>> = {
  column: Kind.Field,
  parameter: Kind.Variable,
  table: Kind.Struct,
  function: Kind.Function,
  file: Kind.File,
  keyword: Kind.Keyword,
  type: Kind.TypeParameter,
};

async function ask<Name extends Question>(
  question: Name,
  model: Model,
  position: monaco.Position,
  token: monaco.CancellationToken,
): Promise<Answer<Name> | undefined> {
  const isWanted = (): boolean => !token.isCancellationRequested && !model.isDisposed();
  const answer = await language.ask(question, fileOf(model), offsetIn(model, position), isWanted);
  return isWanted() ? answer : undefined;
}

const completions: monaco.languages.CompletionItemProvider = {
  triggerCharacters: ['.', "'", '/'],
  async provideCompletionItems(model, position, { triggerCharacter }, token) {
    const asked = fileOf(model);
    const found = await ask('complete', model, position, token);
    if (!found) return undefined;
    // The text may have grown since, which Monaco allows for if the ranges are those of the time.
    const replace = rangeAt(locate(asked, found.span));
    const range = { replace, insert: replace.setEndPosition(position.lineNumber, position.column) };
    const hasBrackets = asked.text[found.span.end] === '(';
    const items = found.items.filter(
      ({ kind }) => !triggerCharacter || triggerCharacter === '.' || kind === 'file',
    );
    const suggestions = items.map(({ kind, label, text = label, detail, documentation }, index) => ({
      label: { label, ...(kind === 'function' ? { detail } : { description: detail }) },
      kind: KINDS[kind],
      range,
      documentation,
      detail: kind === 'function' ? label + detail : detail,
      filterText: /["']/.test(asked.text[found.span.start] ?? '')
        ? `${asked.text[found.span.start]}${label}`
        : label,
      sortText: String(index).padStart(5, '0'),
      insertText: text,
      ...(kind === 'function' &&
        !hasBrackets && {
          insertText: `${text.replace(/[\\$}]/g, '\\$&')}($0)`,
          insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet,
          command: { id: 'editor.action.triggerParameterHints', title: '' },
        }),
    }));
    return { suggestions, incomplete: found.partial };
  },
};

const signatures: monaco.languages.SignatureHelpProvider = {
  signatureHelpTriggerCharacters: ['(', ','],
  async provideSignatureHelp(model, position, token, { activeSignatureHelp }) {
    const help = await ask('signatureHelp', model, position, token);
    if (!help) return undefined;
    const all = help.signatures.map(({ text, parameters, documentation, active }) => ({
      label: text,
      documentation,
      parameters: parameters.map((label) => ({ label })),
      activeParameter: active,
    }));
    // An overload that the user has picked stays on show while it fits.
    const shown = activeSignatureHelp?.signatures[activeSignatureHelp.activeSignature]?.label;
    const picked = all.findIndex(
      ({ label, parameters, activeParameter }) => label === shown && activeParameter < parameters.length,
    );
    return {
      value: { signatures: all, activeSignature: picked < 0 ? help.active : picked, activeParameter: 0 },
      dispose() {},
    };
  },
};

export function registerProviders(): void {
  languages.registerCompletionItemProvider('sql', completions);
  languages.registerSignatureHelpProvider('sql', signatures);
  languages.registerHoverProvider('sql', {
    async provideHover(model, position, token) {
      const found = await ask('hover', model, position, token);
      return (
        found && {
          range: rangeIn(model, found.span),
          contents: [sqlBlock(found.code), plainText(found.prose ?? '')],
        }
      );
    },
  });
  languages.registerDefinitionProvider('sql', {
    async provideDefinition(model, position, token) {
      const location = await ask('definition', model, position, token);
      const target = location && modelFor(location.file);
      return target && { uri: target.uri, range: rangeAt(location) };
    },
  });
  monaco.editor.registerEditorOpener({
    openCodeEditor(_, uri, place) {
      const { lineNumber: line, column } = monaco.Range.isIRange(place)
        ? monaco.Range.getStartPosition(place)
        : (place ?? { lineNumber: 1, column: 1 });
      revealLocation({ file: pathOf(uri), line, column, endLine: line, endColumn: column });
      return true;
    },
  });
}
