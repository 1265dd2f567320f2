// Finds out which operands are TIMESTAMPTZ. As for overloads, a stand-in call fails, and its error lists their types.
import type { DuckDbError } from '../../../compiler/duckdb-error.ts';
import { commaList, type Sql, sql } from '../../../compiler/sql-text.ts';
import { parseTypeName, typeName } from '../../../sql/duckdb-types.ts';
import { childTypes } from '../../../sql/types.ts';
import type { LoweringRequest } from '../rewrite/lowering.ts';
import type { Node } from '../rewrite/tree.ts';

const ZONED = 'TIMESTAMP WITH TIME ZONE';
/** Each probe binds the whole statement again, so probes times tokens is limited. */
const PROBE_BUDGET = 200_000;
const PROBE = /argument types 'pi\(STRUCT\("#zone(\d+)" INTEGER\)(.*)\)'\. You might/s;

/** Most statements hold no TIMESTAMPTZ, so calls and operators are probed only once a trial has failed on one. */
type Stage = 'trial' | 'probing' | 'settled';

export function isZoned(type: string): boolean {
  return type === ZONED;
}

export function holdsZoned(type: string): boolean {
  return type.includes(ZONED);
}

/** What is known about one statement, across the walks over it. */
export class ZoneProbes {
  readonly #types = new Map<number, readonly string[]>();
  readonly #maxProbes: number;
  #stage: Stage;
  #open = false;

  constructor(stage: Stage, maxProbes = 0) {
    this.#maxProbes = maxProbes;
    this.#stage = stage;
  }

  /** DuckDB does not bind a macro's body, so nothing can be found out there. A failed trial would end a transaction. */
  static for({ use, options, tokens }: LoweringRequest): ZoneProbes {
    return new ZoneProbes(
      use === 'macro' ? 'settled' : options.canRetry ? 'trial' : 'probing',
      PROBE_BUDGET / tokens.length,
    );
  }

  /** The types of the operands at a node. `ask` means that the rule must write `probeSql` there. */
  typesAt(node: Node, always: boolean): readonly string[] | 'ask' | undefined {
    const known = this.#types.get(node.start);
    if (known || this.#stage === 'settled') return known;
    this.#open = true;
    return always || this.#stage === 'probing' ? 'ask' : undefined;
  }

  probeSql(node: Node, operands: readonly Sql[]): Sql {
    return sql`system.main.pi(${commaList([`{"#zone${node.start}": 0}`, ...operands])})`;
  }

  /** Binds the last walk's SQL if that left a question open, and tells whether to walk again. */
  learn(bind: () => DuckDbError | undefined): boolean {
    if (!this.#open) return false;
    this.#open = false;
    const message = bind()?.message ?? '';
    const [, start, list] = PROBE.exec(message) ?? [];
    if (list !== undefined) {
      this.#types.set(
        Number(start),
        childTypes(parseTypeName(`STRUCT(INTEGER${list})`))
          .slice(1)
          .map(typeName),
      );
      if (this.#types.size >= this.#maxProbes) this.#stage = 'settled';
    } else if (message.includes('"#probe"')) {
      // An overloaded call has to be settled first.
      return false;
    } else {
      const needsZones = message.includes(ZONED) || /\bicu\b/.test(message);
      this.#stage = needsZones && this.#stage === 'trial' ? 'probing' : 'settled';
    }
    return true;
  }
}
