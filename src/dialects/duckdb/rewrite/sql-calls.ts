// A macro evaluates an argument at each mention, and lets its body capture the argument's names. So an argument
// is substituted only when neither matters, and is otherwise bound first: by a lambda, or by a subquery.

import { blamedResult, tracedResult } from '../../../compiler/bridge-sql.ts';
import { commaList, type Sql, sql } from '../../../compiler/sql-text.ts';
import { sameType } from '../../../sql/duckdb-types.ts';
import { SqlError } from '../../../sql/sql-error.ts';
import { INTEGER, type SqlType } from '../../../sql/types.ts';
import { macroName } from '../function-names.ts';
import { type Call, needsVolatileMark } from './call.ts';
import { convert } from './conversion.ts';
import { callsAny, isCallFree, isConstant, VOLATILE_BUILT_INS } from './expression-facts.ts';
import type { Argument } from './overloads.ts';
import { foldedName, someNode } from './tree.ts';

/** What a call needs to know about a scalar SQL function's body. */
export interface SqlBody {
  readonly hasSubquery: boolean;
  readonly hasLambda: boolean;
  /** It calls a function that must run for each row, even on constants. */
  readonly perRow: boolean;
}

export function sqlScalarCall(call: Call): Sql {
  const { site, target, args } = call;
  const { lowering, request } = site.pass;
  const body = lowering.sqlBodies.get(target)!;
  const perRow = body.perRow && target.volatility !== 'immutable';
  site.pass.perRow ||= perRow;
  const marked = perRow && !body.hasSubquery && args.length > 0 && needsVolatileMark(call);
  const invokeWith = (values: readonly Sql[]): Sql => {
    const watch = request.use === 'once' ? request.options.watch : undefined;
    if (!watch || (watch === 'blame' && body.hasSubquery)) return invoke(call, values);
    site.pass.watched = true;
    if (watch === 'blame') return blamedResult(target, values, invoke(call, values));
    // A lambda cannot hold a subquery, so the values ride in its list.
    return bindInLambda([invoke(call, values), ...values], '"#traced"', ([result, ...seen]) =>
      tracedResult(target, seen, result!),
    );
  };

  const values = args.map((arg) => arg.sql);
  const captures = body.hasSubquery || body.hasLambda;
  const substitutes = (arg: Argument): boolean => isLiteral(arg) || (!captures && isCheap(call, arg));
  if (!marked && args.every(substitutes)) return invokeWith(values);

  const bound = `"#arguments${target.id}"`;
  if (body.hasSubquery) {
    refuseUnbindable(call);
    const columns = args.map((_, index) => `${bound}."#${index}"`);
    return sql`(SELECT ${invokeWith(columns)} FROM ${argumentRow(call)} AS ${bound})`;
  }
  // A lambda runs once for a batch of equal rows, so a random value makes them differ.
  return bindInLambda(marked ? [...values, 'system.main.random()'] : values, bound, (names) =>
    invokeWith(names.slice(0, args.length)),
  );
}

/** Evaluates each value once, and gives `use` expressions for them that can be mentioned freely. */
function bindInLambda(values: readonly Sql[], name: string, use: (bound: readonly Sql[]) => Sql): Sql {
  const packed = values.length > 1;
  const item = packed
    ? sql`{${commaList(values.map((value, index) => sql`a${index}: ${value}`))}}`
    : values[0]!;
  const bound = values.map((_, index) =>
    packed ? `system.main.struct_extract(${name}, 'a${index}')` : name,
  );
  return sql`system.main.list_transform([${item}], lambda ${name}: ${use(bound)})[1]`;
}

/** Constants go in as they are, since a body may need one, as for LIMIT or a file name. */
export function sqlTableCall(call: Call): Sql {
  const { target, args, site } = call;
  const isFixed = (arg: Argument): boolean =>
    isConstant(arg.nodes) && !callsAny(arg.nodes, (name) => isUnstable(call, name));
  const isParameter = (arg: Argument): boolean => parameterType(call, arg) !== undefined;
  if (args.every((arg) => isFixed(arg) || (isParameter(arg) && site.pass.request.use === 'stored'))) {
    return invoke(
      call,
      args.map((arg) => arg.sql),
    );
  }
  const bound = `"#arguments${target.id}"`;
  const values = args.map((arg, index) => (isFixed(arg) ? arg.sql : `${bound}."#${index}"`));
  return sql`(SELECT "#rows".* FROM ${argumentRow(call)} AS ${bound}, ${invoke(call, values)} AS "#rows")`;
}

function argumentRow({ args }: Call): Sql {
  return sql`(SELECT ${commaList(args.map((arg, index) => sql`${arg.sql} AS "#${index}"`))})`;
}

function invoke(call: Call, values: readonly Sql[]): Sql {
  const { target, args } = call;
  const converted = target.parameters.map(({ name, type }, index) => {
    const arg = args[index]!;
    const isWhole =
      arg.nodes.length === 1 && arg.nodes[0]!.kind === 'number' && /^\d+$/.test(arg.nodes[0]!.text);
    const known = isWhole ? undefined : parameterType(call, arg);
    if (known && sameType(known, type)) return values[index]!;
    return convert(
      values[index]!,
      type,
      `${target.name} cannot be called: for ${name},`,
      isWhole ? INTEGER : known,
    );
  });
  return sql`${macroName(target)}(${commaList(converted)})`;
}

/** The type of an argument that is just a parameter of the function being defined. */
function parameterType({ site }: Call, { nodes }: Argument): SqlType | undefined {
  const name = nodes.length === 1 ? foldedName(nodes[0]) : undefined;
  return site.pass.request.parameters?.find((parameter) => parameter.name.toLowerCase() === name)?.type;
}

function isLiteral({ nodes }: Argument): boolean {
  return nodes.length > 0 && isConstant(nodes) && isCallFree(nodes);
}

/** In a body, only an unconverted parameter counts. More would double the SQL at each level of calls. */
function isCheap(call: Call, arg: Argument): boolean {
  const { parameters, use } = call.site.pass.request;
  if (!parameters) return use !== 'macro' && arg.nodes.length > 0 && isCallFree(arg.nodes);
  const known = parameterType(call, arg);
  return known !== undefined && sameType(known, call.target.parameters[call.args.indexOf(arg)]!.type);
}

function isUnstable({ site }: Call, name: string): boolean {
  const { catalog } = site.pass.request.options;
  const varies = catalog
    .named(name)
    .some(
      (entry) =>
        entry.volatility !== 'immutable' &&
        (entry.language !== 'sql' || site.pass.lowering.sqlBodies.get(entry)?.perRow),
    );
  return varies || VOLATILE_BUILT_INS.has(name);
}

/** Moved into a subquery, these would see that subquery's one row instead of the caller's rows. */
function refuseUnbindable(call: Call): void {
  const { site, target, name, args } = call;
  const { lowering, request } = site.pass;
  const isAggregate = (callee: string): boolean =>
    request.options.catalog.named(callee).some(({ kind }) => kind === 'aggregate') ||
    lowering.isBuiltInAggregate(callee);
  const manyRows = site.scope.block?.hasFrom !== false;
  const unbindable = ({ nodes }: Argument): boolean =>
    !someNode(nodes, ({ key }) => key === 'select') &&
    (someNode(nodes, ({ key }) => key === 'over' || key === 'unnest') ||
      callsAny(nodes, (callee, inner) => {
        const readsNoColumn = isConstant(inner) || (inner.length === 1 && inner[0]!.key === '*');
        return manyRows && readsNoColumn && (isUnstable(call, callee) || isAggregate(callee));
      }));
  if (!args.some(unbindable)) return;
  throw new SqlError(
    `${target.name} has a subquery in its body, so it cannot take a window, count(*), unnest or a random value directly`,
    {
      span: name,
      hint: 'Compute the value as a column of an inner query, and pass that column.',
    },
  );
}
