// Tells from a statement's first words what it gives and what it changes.
import type { Command } from '../../compiler/dialect.ts';
import type { Statement } from '../../sql/script.ts';
import { SqlError } from '../../sql/sql-error.ts';
import type { Node } from './rewrite/tree.ts';
import { checkSetting } from './settings.ts';

export type StatementKind =
  | { readonly kind: 'query' }
  /** It asks for what is already so. */
  | { readonly kind: 'nothing'; readonly summary: string }
  | (Pick<Command, 'kind' | 'output' | 'summary' | 'effect'> & {
      /** For DDL, the kind of object in lower case, and the index of the node that says it. */
      readonly object?: { readonly word: string; readonly index: number };
    });

const QUERY_WORDS = [
  'select',
  'from',
  'values',
  'table',
  'pivot',
  'unpivot',
  'pivot_wider',
  'pivot_longer',
  '(',
];
const CHANGE_WORDS = ['insert', 'update', 'delete', 'merge', 'truncate'];
const REPORT_WORDS = ['show', 'describe', 'desc', 'summarize', 'explain', 'call'];
const MODIFIERS = ['or', 'replace', 'temp', 'temporary', 'local', 'unique', 'recursive', 'persistent'];
const TRANSACTION_WORDS: Readonly<Record<string, 'begin' | 'commit' | 'rollback'>> = {
  begin: 'begin',
  start: 'begin',
  commit: 'commit',
  end: 'commit',
  rollback: 'rollback',
  abort: 'rollback',
};

export function statementKind(statement: Statement, nodes: readonly Node[]): StatementKind {
  const keys = nodes.map(({ key }) => key);
  const verb = keys[0] === 'with' ? (keys.find((key) => CHANGE_WORDS.includes(key)) ?? 'select') : keys[0]!;
  const summary = verb.toUpperCase();
  const command = (output: Command['output'], effect?: Command['effect']): StatementKind => ({
    kind: 'command',
    output,
    summary,
    effect,
  });

  if (QUERY_WORDS.includes(verb)) return { kind: 'query' };
  if (CHANGE_WORDS.includes(verb)) return command(keys.includes('returning') ? 'returning' : 'count');
  if (REPORT_WORDS.includes(verb)) return command('rows');
  if (Object.hasOwn(TRANSACTION_WORDS, verb)) return command('none', { kind: TRANSACTION_WORDS[verb]! });
  switch (verb) {
    case 'create':
    case 'alter':
    case 'drop': {
      const index = keys.findIndex((key, at) => at > 0 && !MODIFIERS.includes(key));
      const word = keys[index] === 'function' ? 'macro' : (keys[index] ?? '');
      const output = verb === 'create' && word === 'table' ? 'count' : 'none';
      const effect = { kind: verb, macro: word === 'macro' };
      return {
        kind: 'command',
        output,
        summary: `${summary} ${word.toUpperCase()}`,
        effect,
        object: { word, index },
      };
    }
    case 'attach':
    case 'detach':
      return command('none', { kind: verb === 'attach' ? 'create' : 'drop', macro: false });
    case 'set':
    case 'reset':
    case 'use':
    case 'pragma': {
      const effect = checkSetting(statement);
      if (effect === 'ignore') return { kind: 'nothing', summary };
      return effect === 'report' ? command('rows') : command('none', effect);
    }
    case 'execute':
      return command('returning');
    case 'copy':
      return command('count');
    case 'install':
    case 'force':
    case 'load': {
      const extension = statement.tokens.at(-1)!;
      if (/^['"]?json['"]?$/i.test(extension.text)) return { kind: 'nothing', summary };
      throw new SqlError(
        `The ${extension.text} extension is not available: UDFiddle loads no DuckDB extensions.`,
        {
          span: extension,
          hint: "JSON works without one, and so do FROM 'x.json' and FROM 'x.parquet'.",
        },
      );
    }
    case 'export':
    case 'import':
      throw new SqlError(`${summary} DATABASE is not available here`, {
        hint: "Use COPY … TO 'name.csv' for each table.",
      });
    default:
      return command('none');
  }
}
