// What the icu extension does with TIMESTAMPTZ. In UTC that is what DuckDB itself does with TIMESTAMP.
import { cast } from '../../../compiler/bridge-sql.ts';
import { commaList, type Sql, sql } from '../../../compiler/sql-text.ts';
import { storageTypeName } from '../../../sql/duckdb-types.ts';
import { quoteName, quoteText } from '../../../sql/quote.ts';
import { SqlError } from '../../../sql/sql-error.ts';
import { DATE, findType, type SqlType, TIMESTAMP, TIMESTAMPTZ } from '../../../sql/types.ts';
import { callNative, REFUSE } from '../natives.ts';
import {
  type BuiltInCall,
  type Construct,
  construct,
  type Operand,
  quotedText,
  readBuiltInCall,
  readCast,
  withOperand,
} from '../rewrite/built-in-calls.ts';
import type { Rewrite, Rule, Site } from '../rewrite/rewriter.ts';
import { hasTableAlias } from '../rewrite/table-alias.ts';
import { chainEnd, chainStart, isArithmetic, termStart } from '../rewrite/terms.ts';
import { endsOperand, isParentheses, type Node } from '../rewrite/tree.ts';
import { isUtc, ONLY_UTC, TODAY } from './utc.ts';
import { holdsZoned, isZoned } from './zone-probes.ts';

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** Given a TIMESTAMPTZ, these give one. */
const KEEP_ZONE = words('date_trunc datetrunc time_bucket date_add');
const DROP_ZONE =
  words(`age century date_diff date_part date_sub datediff datepart datesub day dayname dayofmonth
  dayofweek dayofyear decade epoch era hour isodow isoyear julian last_day microsecond millennium millisecond minute
  month monthname nanosecond quarter second strftime timezone_hour timezone_minute week weekday weekofyear year yearweek`);
const SERIES = words('range generate_series');
const OTHERS = words('current_setting date today timezone make_timestamptz strptime try_strptime');

export const TIME_RULES: readonly Rule[] = [callRule, extractRule, operatorRule, atTimeZoneRule, castRule];

/** Rewrites syntax if an operand is a TIMESTAMPTZ. `build` gets those as TIMESTAMP. */
function inUtc(
  site: Site,
  syntax: Construct,
  build: (values: Sql[], types: readonly string[]) => Sql,
): Rewrite | undefined {
  const types = site.pass.zones.typesAt(site.nodes[site.index]!, false);
  if (types === 'ask') return standIn(site, syntax);
  if (!types?.some(isZoned)) return undefined;
  const values = syntax
    .operands()
    .map((operand, at) => (isZoned(types[at]!) ? cast(operand.sql, TIMESTAMP) : operand.sql));
  return { sql: build(values, types), last: syntax.last };
}

function standIn(site: Site, syntax: Construct): Rewrite {
  const probe = site.pass.zones.probeSql(
    site.nodes[site.index]!,
    syntax.operands().map((operand) => operand.sql),
  );
  return { sql: site.startsTable ? sql`(SELECT ${probe})` : probe, last: syntax.last };
}

function callRule(site: Site): Rewrite | undefined {
  const call = readBuiltInCall(
    site,
    (name) =>
      SERIES.has(name) ||
      (!site.startsTable && [KEEP_ZONE, DROP_ZONE, OTHERS].some((names) => names.has(name))),
  );
  if (!call) return undefined;
  const { name, parts, last } = call;
  const invoke = (values: readonly Sql[]): Sql => sql`${name}(${commaList(values)})`;
  if (SERIES.has(name)) return inUtc(site, call, (values) => series(site, call, invoke(values)));
  if (KEEP_ZONE.has(name)) {
    if (name === 'time_bucket' && isUtc(quotedText(parts[2] ?? []) ?? ''))
      return inUtc(site, call, (values) => cast(invoke(values.slice(0, 2)), TIMESTAMPTZ));
    return inUtc(site, call, (values) => cast(invoke(values), TIMESTAMPTZ));
  }
  if (name === 'strftime')
    return inUtc(site, call, (values, types) =>
      invoke(values.map((value, at) => (isZoned(types[at]!) ? value : namingUtc(value)))),
    );
  if (DROP_ZONE.has(name)) return inUtc(site, call, invoke);
  if (name === 'current_setting' && quotedText(parts[0] ?? [])?.toLowerCase() === 'timezone')
    return { sql: "CAST('UTC' AS VARCHAR)", last };
  if (name === 'today' && parts.length === 0) return { sql: TODAY, last };
  if (name === 'date' && parts.length === 1) return castToDate(site, call, DATE, false);
  if (name === 'timezone' && parts.length === 2) return changeZone(site, call, 0);
  if (name === 'timezone') return inUtc(site, call, invoke);
  if (name === 'make_timestamptz') return makeTimestamp(call);
  if (
    name.endsWith('strptime') &&
    parts[1]?.some((node) => /(?<!%)(?:%%)*%Z/.test(site.pass.source.slice(node.start, node.end)))
  )
    throw new SqlError(`${name} cannot read %Z. ${ONLY_UTC}`, {
      span: call.nameNode,
      hint: 'It can read an offset, with %z.',
    });
  return undefined;
}

function series({ nodes, index, startsTable }: Site, { name, last }: BuiltInCall, call: Sql): Sql {
  if (!startsTable) return sql`CAST(${call} AS TIMESTAMPTZ[])`;
  const alias = hasTableAlias(nodes, index, last) ? '' : ` AS ${quoteName(name)}`;
  return sql`(SELECT ${cast('#1', TIMESTAMPTZ)} AS ${quoteName(name)} FROM ${call})${alias}`;
}

/** For a TIMESTAMP, `%Z` would be empty. */
function namingUtc(format: Sql): Sql {
  return sql`system.main.regexp_replace(${format}, '((?:^|[^%])(?:%%)*)%Z', '\\1UTC', 'g')`;
}

function makeTimestamp(call: BuiltInCall): Rewrite {
  const zone = call.parts[6];
  if (zone) requireUtc(zone);
  const values = call.operands().map((operand) => operand.sql);
  return {
    sql: cast(
      sql`system.main.make_timestamp(${commaList(zone ? values.toSpliced(6, 1) : values)})`,
      TIMESTAMPTZ,
    ),
    last: call.last,
  };
}

function extractRule(site: Site): Rewrite | undefined {
  const { nodes, index } = site;
  const brackets = nodes[index + 1];
  if (nodes[index]!.key !== 'extract' || !isParentheses(brackets)) return undefined;
  const [part, from, ...value] = brackets.children;
  if (from?.key !== 'from' || value.length === 0) return undefined;
  return inUtc(
    site,
    construct(site, [value], index + 1),
    ([moment]) => sql`EXTRACT(${part!} FROM ${moment!})`,
  );
}

function operatorRule(site: Site): Rewrite | undefined {
  const { nodes, index, pass } = site;
  const { key } = nodes[index]!;
  if ((key !== '+' && key !== '-') || !endsOperand(nodes[index - 1])) return undefined;
  const shifted = shiftedClock(site);
  if (shifted) return shifted;
  const addsNumber = nodes[index + 1]?.kind === 'number' && nodes[index + 2]?.key !== '*';
  if (addsNumber || pass.zones.typesAt(nodes[index]!, false) === undefined) return undefined;
  const first = operandStart(nodes, index - 1);
  const last = operandEnd(nodes, index + 1);
  if (first === undefined || last === undefined) return undefined;
  const syntax = construct(site, [nodes.slice(index + 1, last + 1)], last, first);
  return inUtc(site, syntax, ([left, right], types) => {
    const isDifference = key === '-' && types[1] !== 'INTERVAL';
    return isDifference
      ? sql`(${cast(left!, TIMESTAMP)} - ${cast(right!, TIMESTAMP)})`
      : cast(sql`${left!} ${key} ${right!}`, TIMESTAMPTZ);
  });
}

/** `now() - INTERVAL …` is common in sample rows and macros, and its types are known without asking. */
function shiftedClock(site: Site): Rewrite | undefined {
  const { nodes, index, pass } = site;
  if (nodes[index + 1]?.key !== 'interval') return undefined;
  const [first, last] = [operandStart(nodes, index - 1), operandEnd(nodes, index + 1)];
  if (first === undefined || last === undefined) return undefined;
  const left = pass.source.slice(nodes[first]!.start, nodes[index - 1]!.end);
  const isShadowed =
    pass.request.options.catalog.named('now').length > 0 || pass.lowering.definitions.hasMacro('now');
  if (!/^(?:now\(\)|current_timestamp)$/i.test(left) || isShadowed) return undefined;
  const [clock, interval] = construct(site, [nodes.slice(index + 1, last + 1)], last, first).operands();
  return {
    sql: cast(sql`${cast(clock!.sql, TIMESTAMP)} ${nodes[index]!.key} ${interval!.sql}`, TIMESTAMPTZ),
    last,
  };
}

const isAtTimeZone = (nodes: readonly Node[], at: number): boolean =>
  nodes[at]?.key === 'at' && nodes[at + 1]?.key === 'time' && nodes[at + 2]?.key === 'zone';

/** AT TIME ZONE binds more tightly than arithmetic. */
function operandStart(nodes: readonly Node[], last: number): number | undefined {
  const first = chainStart(nodes, last, isArithmetic);
  return first !== undefined && isAtTimeZone(nodes, first - 3) ? operandStart(nodes, first - 4) : first;
}

function operandEnd(nodes: readonly Node[], first: number): number | undefined {
  const last = chainEnd(nodes, first, (key) => isArithmetic(key) && key !== '+' && key !== '-');
  return last !== undefined && isAtTimeZone(nodes, last + 1) ? operandEnd(nodes, last + 4) : last;
}

function atTimeZoneRule(site: Site): Rewrite | undefined {
  const { nodes, index } = site;
  if (!isAtTimeZone(nodes, index) || !nodes[index + 3]) return undefined;
  let first = termStart(nodes, index - 1);
  while (first !== undefined && isAtTimeZone(nodes, first - 3)) first = termStart(nodes, first - 4);
  return first === undefined
    ? undefined
    : changeZone(site, construct(site, [[nodes[index + 3]!]], index + 3, first), 1);
}

/** A TIMESTAMPTZ loses its zone, and a TIMESTAMP gains one. */
function changeZone(site: Site, syntax: Construct, zoneAt: 0 | 1): Rewrite | undefined {
  requireUtc(syntax.parts[zoneAt]!);
  const types = site.pass.zones.typesAt(site.nodes[site.index]!, true);
  if (types === 'ask') return standIn(site, syntax);
  const type = types?.[1 - zoneAt];
  if (type === undefined || !/^(?:TIMESTAMP|DATE)/.test(type)) return undefined;
  return {
    sql: cast(syntax.operands()[1 - zoneAt]!.sql, isZoned(type) ? TIMESTAMP : TIMESTAMPTZ),
    last: syntax.last,
  };
}

function requireUtc(zone: readonly Node[]): void {
  if (!isUtc(quotedText(zone) ?? ''))
    throw new SqlError(ONLY_UTC, {
      span: zone[0],
      hint: "Write the zone as 'UTC', or add an offset as an INTERVAL.",
    });
}

function castRule(site: Site): Rewrite | undefined {
  const syntax = readCast(site);
  if (!syntax) return undefined;
  const { type, tries, last } = syntax;
  if (findType(type, ({ kind }) => kind === 'date')) return castToDate(site, syntax, type, tries);
  return type.kind === 'timestamptz' && tries ? { sql: tryZoned(syntax.operands()[0]!), last } : undefined;
}

/** This cast fails only when it runs, and TRY_CAST would give NULL, so the operand's type is always asked for. */
function castToDate(site: Site, syntax: Construct, type: SqlType, tries: boolean): Rewrite | undefined {
  if (quotedText(syntax.parts[0]!) !== undefined) return undefined;
  const types = site.pass.zones.typesAt(site.nodes[site.index]!, true);
  if (types === 'ask') return standIn(site, syntax);
  if (types && !types.some(holdsZoned)) return undefined;
  const value = sql`system.main.replace_type(${syntax.operands()[0]!.sql}, NULL::TIMESTAMPTZ, NULL::TIMESTAMP)`;
  return {
    sql: sql`${tries ? 'TRY_CAST' : 'CAST'}(${value} AS ${storageTypeName(type)})`,
    last: syntax.last,
  };
}

/** DuckDB would give NULL for a time that ends in the name of a zone. */
function tryZoned(operand: Operand): Sql {
  return withOperand(operand, (value) => {
    const text = sql`CAST(${value} AS VARCHAR)`;
    const withoutName = sql`system.main.regexp_extract(${text}, '^(.*:[\\d.]+) +[A-Za-z][\\w/+-]+\\s*$', 1)`;
    const refusal = callNative(REFUSE, [sql`${text} || ${quoteText(` names a time zone. ${ONLY_UTC}`)}`]);
    return sql`COALESCE(TRY_CAST(${value} AS TIMESTAMPTZ), CASE WHEN TRY_CAST(${withoutName} AS TIMESTAMP) IS NOT NULL THEN ${cast(refusal, TIMESTAMPTZ)} END)`;
  });
}
