/** For formats that look columns up by name. A repeat of `n` becomes `n_1`, as it does in DuckDB. */
export function uniqueNames(names: readonly string[]): string[] {
  const given = new Set(names);
  const used = new Set<string>();
  return names.map((name) => {
    let unique = name;
    for (let copy = 1; used.has(unique) || (unique !== name && given.has(unique)); copy++)
      unique = `${name}_${copy}`;
    used.add(unique);
    return unique;
  });
}
