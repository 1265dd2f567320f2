import type { Vocabulary } from '../../../compiler/editor-support.ts';
import type { monaco } from './monaco.ts';

type Rules = monaco.languages.IMonarchLanguageRule[];

const WORD = /[a-z_\u00a1-\uffff][\w$\u00a1-\uffff]*/;
const DOLLAR_QUOTE = /\$((?:[a-z_]\w*)?)\$/;

const SPACE: Rules = [
  [/\s+/, ''],
  [/(--\s*(?:include|test|dialect):)(.*)/, ['comment.directive', 'comment']],
  [/--.*/, 'comment'],
  [/\/\*/, 'comment', '@comment'],
];

const SQL: Rules = [
  ...SPACE,
  [/e'/, 'string', '@escapedString'],
  [/'/, 'string', '@string'],
  [/"[^"]*"?/, 'identifier'],
  [DOLLAR_QUOTE, 'string', '@dollarString.$1'],
  [/0[xb][\da-f_]+|(?:\d[\d_]*(?:\.[\d_]*)?|\.\d[\d_]*)(?:e[+-]?\d+)?/, 'number'],
  [/\$\w+|\?\d*/, 'variable'],
  [/(\.)([a-z_]\w*)(?![\w(])/, ['delimiter', 'identifier']],
  [/[a-z_]\w*(?=\()/, { cases: { '@types': 'type', '@keywords': 'keyword', '@default': 'function' } }],
  [/(?:true|false|null)\b/, 'constant'],
  [WORD, { cases: { '@types': 'type', '@keywords': 'keyword', '@default': 'identifier' } }],
  [/./, 'delimiter'],
];

/** What a sqllogictest file has around its SQL. */
const RECORDS: Rules = [
  [
    /^(?:statement|query|skipif|onlyif|halt|hash-threshold)\b.*/,
    { token: 'comment.directive', switchTo: '@root' },
  ],
  [/^#.*/, 'comment'],
  [/^----$/, 'comment.directive', '@expected'],
];

/** Highlights a dialect's SQL, and each function's body in the language that was named before it. */
export function sqlGrammar(vocabulary: Vocabulary, kind: 'sql' | 'slt'): monaco.languages.IMonarchLanguage {
  const records = kind === 'slt' ? RECORDS : [];
  const backToFunction = { token: '@rematch', switchTo: '@function.$S2' };
  return {
    ignoreCase: true,
    keywords: vocabulary.keywords,
    types: vocabulary.types,
    tokenizer: {
      root: [...records, [/function\b/, { token: 'keyword', switchTo: '@function.sql' }], ...SQL],
      // `$S2`, the second part of a state's name, is the language of the function being defined.
      function: [
        ...records,
        [/;/, { token: 'delimiter', switchTo: '@root' }],
        [/language\b/, { token: 'keyword', switchTo: '@language.$S2' }],
        [/as\b/, { token: 'keyword', switchTo: '@beforeBody.$S2' }],
        ...SQL,
      ],
      language: [
        ...SPACE,
        [/'?(?:javascript|js)\b'?/, { token: 'constant', switchTo: '@function.javascript' }],
        [/'?(python|sql)\b'?/, { token: 'constant', switchTo: '@function.$1' }],
        [/wasm\b/, { token: 'constant', switchTo: '@function.plaintext' }],
        [/./, backToFunction],
      ],
      beforeBody: [
        ...SPACE,
        [DOLLAR_QUOTE, { token: 'delimiter', switchTo: '@body.$1', nextEmbedded: '$S2' }],
        [/./, backToFunction],
      ],
      body: [[/\$$S2\$/, { token: 'delimiter', switchTo: '@function.sql', nextEmbedded: '@pop' }]],
      dollarString: [
        [/\$$S2\$/, 'string', '@pop'],
        [/[^$]+|\$/, 'string'],
      ],
      string: [
        [/[^']+|''/, 'string'],
        [/'/, 'string', '@pop'],
      ],
      escapedString: [
        [/[^'\\]+|''|\\.?/, 'string'],
        [/'/, 'string', '@pop'],
      ],
      comment: [
        [/\/\*/, 'comment', '@push'],
        [/\*\//, 'comment', '@pop'],
        [/[^*/]+|./, 'comment'],
      ],
      expected: [
        [/^$/, '', '@pop'],
        [/.+/, 'string'],
      ],
    },
  };
}
