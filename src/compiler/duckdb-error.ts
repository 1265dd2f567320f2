import type { Statement } from '../sql/script.ts';
import type { Span } from '../sql/source.ts';
import type { MappedSql } from './sql-text.ts';

/** One of DuckDB's errors, taken apart. */
export class DuckDbError extends Error {
  override readonly name = 'DuckDbError';
  /** Such as `Binder` or `Conversion`. */
  readonly category: string;
  /** Where in the SQL that was sent, in UTF-16 units. */
  readonly offset: number | undefined;
  /** The table, column or function that was not found. */
  readonly subject: string | undefined;

  constructor(category: string, message: string, offset?: number, subject?: string) {
    super(message);
    this.category = category;
    this.offset = offset;
    this.subject = subject;
  }

  /** Whether the statement failed before any of it ran. */
  get beforeExecution(): boolean {
    return ['Parser', 'Binder', 'Catalog'].includes(this.category);
  }

  /** The token of the user's at which the error points. */
  spanIn(sent: MappedSql, tokens: Statement['tokens']): Span | undefined {
    const offset = this.offset === undefined ? undefined : sent.sourceOffset(this.offset);
    if (offset === undefined) {
      // DuckDB gives no position for what an extension would provide.
      const name = /name "(.*?)".* exists in the \w+ extension/s.exec(this.message)?.[1];
      return tokens.find(({ key }) => key === name);
    }
    const token = tokens.find(({ end }) => end > offset) ?? tokens.at(-1);
    // An error inside a view or macro carries a position in that definition, which means nothing here.
    const plausible = this.category === 'Parser' || token?.start === offset;
    return plausible && (this.beforeExecution || token?.key === '::' || token?.key === 'cast')
      ? token
      : undefined;
  }
}
