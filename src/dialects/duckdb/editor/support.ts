import type { EditorSupport } from '../../../compiler/editor-support.ts';
import { parseScript } from '../../../sql/script.ts';
import { VOCABULARY } from './vocabulary.ts';

export const editorSupport: EditorSupport = { ...VOCABULARY, parseScript };
