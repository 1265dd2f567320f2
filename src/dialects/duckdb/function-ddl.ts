// The grammar of the statements about functions. docs/functions.md gives it in full.
import type {
  FileReference,
  FunctionBody,
  FunctionDefinition,
  Language,
  Parameter,
} from '../../catalog/function-definition.ts';
import { parseType, type TypeResolver } from '../../sql/duckdb-types.ts';
import { contentSpan, isName, isText, type Token, textOf } from '../../sql/lexer.ts';
import type { Statement } from '../../sql/script.ts';
import { locate, positionAt, type Span, spanning } from '../../sql/source.ts';
import { didYouMean, SqlError } from '../../sql/sql-error.ts';
import { nestingChange, TokenCursor } from '../../sql/token-cursor.ts';
import { type Field, type SqlType, structOf } from '../../sql/types.ts';

export interface FunctionName {
  readonly schema: string | undefined;
  readonly name: string;
  readonly span: Span;
}

/** A function by name, and by its parameters' types if they are given. */
export interface FunctionTarget extends FunctionName {
  readonly types: readonly SqlType[] | undefined;
}

/** A definition before its schema is settled. */
export type ParsedDefinition = Omit<FunctionDefinition, 'schema'> & FunctionName;

export type FunctionStatement =
  | {
      readonly kind: 'create';
      readonly definition: ParsedDefinition;
      readonly onClash: 'fail' | 'replace' | 'keep';
    }
  | { readonly kind: 'alter'; readonly definition: ParsedDefinition }
  | { readonly kind: 'rename'; readonly target: FunctionTarget; readonly to: FunctionName }
  | { readonly kind: 'drop'; readonly target: FunctionTarget; readonly ifExists: boolean }
  | { readonly kind: 'describe'; readonly target: FunctionTarget }
  | { readonly kind: 'show'; readonly like: string | undefined };

export const LANGUAGES: Readonly<Record<string, Language>> = {
  sql: 'sql',
  javascript: 'javascript',
  js: 'javascript',
  python: 'python',
  wasm: 'wasm',
};

export function isFunctionStatement({ tokens }: Statement): boolean {
  const words = tokens.slice(0, 6).map(({ key }) => key);
  return /^(?:create (?:or replace )?(?:temp\w* )?(?:aggregate )?|alter |drop )(?:function|macro) /.test(
    `${words.join(' ')} `,
  );
}

/** Gives undefined for any other statement, DuckDB's own macros included. */
export function parseFunctionStatement(
  statement: Statement,
  resolve: TypeResolver,
): FunctionStatement | undefined {
  return new FunctionParser(statement, resolve).parse();
}

/** What the optional clauses of a definition can set. */
type Clauses = {
  -readonly [Key in
    | 'language'
    | 'handler'
    | 'strict'
    | 'volatility'
    | 'imports'
    | 'packages'
    | 'comment']?: FunctionDefinition[Key];
};

class FunctionParser {
  readonly #statement: Statement;
  readonly #resolve: TypeResolver;
  readonly #cursor: TokenCursor;

  constructor(statement: Statement, resolve: TypeResolver) {
    this.#statement = statement;
    this.#resolve = resolve;
    this.#cursor = new TokenCursor(statement.tokens);
  }

  parse(): FunctionStatement | undefined {
    const parsed = this.#parseStart();
    if (parsed) this.#cursor.expectEnd();
    return parsed;
  }

  #parseStart(): FunctionStatement | undefined {
    const cursor = this.#cursor;
    if (cursor.accept('create')) return this.#create();
    if (cursor.accept('alter', 'function')) return this.#alter();
    if (cursor.accept('drop', 'function')) {
      const ifExists = cursor.accept('if', 'exists');
      return { kind: 'drop', ifExists, target: this.#target() };
    }
    if (cursor.accept('show', 'functions')) {
      return {
        kind: 'show',
        like: cursor.accept('like') ? textOf(cursor.string('a quoted pattern')) : undefined,
      };
    }
    // Without a name after it, `function` is the name of a table.
    if (
      isName(cursor.peek(2)) &&
      (cursor.accept('describe', 'function') || cursor.accept('desc', 'function'))
    ) {
      return { kind: 'describe', target: this.#target() };
    }
    return undefined;
  }

  #create(): FunctionStatement | undefined {
    const cursor = this.#cursor;
    const replace = cursor.accept('or', 'replace');
    if (!cursor.accept('temp')) cursor.accept('temporary');
    const aggregate = cursor.accept('aggregate');
    if (aggregate) cursor.expect('function');
    else if (!cursor.accept('function') || this.#isMacro()) return undefined;
    const keep = cursor.accept('if', 'not', 'exists');
    if (replace && keep) {
      throw new SqlError('OR REPLACE and IF NOT EXISTS cannot be used together', { span: cursor.previous });
    }
    return {
      kind: 'create',
      definition: this.#definition(aggregate),
      onClash: replace ? 'replace' : keep ? 'keep' : 'fail',
    };
  }

  /** AS straight after the parameters makes DuckDB's own macro. */
  #isMacro(): boolean {
    const [next, body, more] = this.#afterParameters();
    if (next?.key !== 'as') return false;
    const alone = more === undefined || more.key === 'language';
    if (body?.kind !== 'dollar-string' || !alone) return true;
    throw new SqlError('A function with a $$ body needs RETURNS and a type', {
      span: next,
      hint: 'Without RETURNS this is a DuckDB macro, which would return the body as text.',
    });
  }

  #afterParameters(): Token[] {
    const { tokens } = this.#statement;
    let depth = 0;
    const close = tokens.findIndex((token) => {
      depth += nestingChange(token);
      return token.key === ')' && depth === 0;
    });
    return close < 0 ? [] : tokens.slice(close + 1, close + 4);
  }

  #alter(): FunctionStatement {
    const cursor = this.#cursor;
    if (this.#statement.tokens.some(({ key }) => key === 'returns')) {
      return { kind: 'alter', definition: this.#definition(false) };
    }
    const target = this.#target();
    cursor.expect('rename', 'to');
    return { kind: 'rename', target, to: this.#name() };
  }

  #name(): FunctionName {
    const first = this.#cursor.peek();
    const [name, schema, database, ...more] = this.#cursor.path('a function name').reverse();
    const span = spanning(first!, this.#cursor.previous);
    if (more.length > 0 || (database !== undefined && database.toLowerCase() !== 'memory')) {
      throw new SqlError('A function is named by at most a schema and a name', { span });
    }
    return { name: name!, schema, span };
  }

  #target(): FunctionTarget {
    const cursor = this.#cursor;
    const name = this.#name();
    const type = (): SqlType => {
      // A parameter's name may stand before its type, as in the definition.
      const second = cursor.peek(1);
      if (isName(second) && !['with', 'without', 'precision', 'varying'].includes(second.key))
        cursor.name('a name');
      return parseType(cursor, this.#resolve);
    };
    return { ...name, types: cursor.at('(') ? cursor.list(type) : undefined };
  }

  #definition(declaredAggregate: boolean): ParsedDefinition {
    const cursor = this.#cursor;
    const name = this.#name();
    const parameters = this.#parameters();
    const state = cursor.accept('state') ? this.#fields('field', '{', '}') : undefined;
    cursor.expect('returns');
    const isTable = cursor.accept('table');
    const returns = isTable ? structOf(this.#fields('column', '(', ')')) : parseType(cursor, this.#resolve);
    const aggregate = declaredAggregate || state !== undefined;
    if (aggregate && isTable) throw new SqlError('An aggregate cannot return a table', { span: name.span });

    const clauses: Clauses = {};
    while (!cursor.accept('as')) this.#clause(clauses, 'a clause such as LANGUAGE, or AS and the body');
    const bodyToken = cursor.string('the body, between $$ and $$');
    while (!cursor.done) this.#clause(clauses, 'a semicolon');
    const { language = 'sql' } = clauses;
    return {
      handler: name.name,
      strict: false,
      volatility: 'default',
      imports: [],
      packages: [],
      ...clauses,
      ...name,
      kind: aggregate ? 'aggregate' : isTable ? 'table' : 'scalar',
      language,
      parameters,
      returns,
      state,
      body: this.#body(bodyToken, language),
      statement: this.#statement,
      location: locate(this.#statement.file, name.span),
    };
  }

  #parameters(): Parameter[] {
    const cursor = this.#cursor;
    const names = new Set<string>();
    let optional = false;
    return cursor.list((): Parameter => {
      const first = cursor.peek();
      const field = this.#field('parameter', names);
      if (cursor.accept('default') || cursor.accept(':=') || cursor.accept('=')) {
        optional = true;
        const tokens = cursor.listItem('a default value');
        return { ...field, default: this.#statement.file.text.slice(tokens[0]!.start, tokens.at(-1)!.end) };
      }
      if (optional)
        throw new SqlError(`${field.name} needs a DEFAULT, as it follows a parameter that has one`, {
          span: first,
        });
      return field;
    });
  }

  #fields(noun: string, open: string, close: string): Field[] {
    const names = new Set<string>();
    const fields = this.#cursor.list(() => this.#field(noun, names), open, close);
    if (fields.length === 0)
      throw new SqlError(`At least one ${noun} is needed`, { span: this.#cursor.previous });
    return fields;
  }

  #field(noun: string, names: Set<string>): Field {
    const cursor = this.#cursor;
    const name = cursor.name(`a ${noun} name`);
    const span = cursor.previous;
    if (names.has(name.toLowerCase())) throw new SqlError(`There are two ${noun}s named ${name}`, { span });
    names.add(name.toLowerCase());
    if (cursor.at(',') || cursor.at(')'))
      throw new SqlError(`The ${noun} ${name} needs both a name and a type`, { span });
    return { name, type: parseType(cursor, this.#resolve) };
  }

  #clause(clauses: Clauses, expected: string): void {
    const cursor = this.#cursor;
    const word = cursor.peek();
    const set = <Key extends keyof Clauses>(key: Key, value: Clauses[Key]): void => {
      if (key in clauses)
        throw new SqlError(`${word!.text.toUpperCase()} repeats or contradicts an earlier clause`, {
          span: word,
        });
      clauses[key] = value;
    };
    const setting = (key: string): boolean => cursor.accept(key, '=') || cursor.accept(key);
    const reference = (): FileReference => ({
      path: textOf(cursor.string('a quoted path')),
      span: cursor.previous,
    });

    if (cursor.accept('language')) set('language', this.#language());
    else if (setting('handler')) set('handler', textOf(cursor.string('a quoted name')));
    else if (setting('comment')) set('comment', textOf(cursor.string('a quoted text')));
    else if (setting('imports')) set('imports', cursor.list(reference));
    else if (setting('packages'))
      set(
        'packages',
        cursor.list(() => textOf(cursor.string('a quoted package name'))),
      );
    else if (cursor.accept('strict')) set('strict', true);
    else if (cursor.accept('volatile')) set('volatility', 'volatile');
    else if (cursor.accept('immutable')) set('volatility', 'immutable');
    else cursor.fail(expected);
  }

  #language(): Language {
    const token = this.#cursor.take('a language', (candidate) => isName(candidate) || isText(candidate));
    const name = token.text.replace(/['"]/g, '').toLowerCase();
    if (Object.hasOwn(LANGUAGES, name)) return LANGUAGES[name]!;
    throw new SqlError(`There is no language ${name}. Choose sql, javascript, python or wasm.`, {
      span: token,
      hint: didYouMean(name, Object.values(LANGUAGES)),
    });
  }

  #body(token: Token, language: Language): FunctionBody {
    const text = textOf(token);
    if (text.trim() === '') throw new SqlError('The body is empty', { span: token });
    if (language === 'wasm') return { kind: 'staged', file: { path: text.trim(), span: token } };
    const span = contentSpan(token);
    return { kind: 'inline', text, span, start: positionAt(this.#statement.file, span.start) };
  }
}
