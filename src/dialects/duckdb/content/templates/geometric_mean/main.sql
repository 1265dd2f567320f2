CREATE AGGREGATE FUNCTION geometric_mean(x DOUBLE) RETURNS DOUBLE
LANGUAGE javascript STRICT AS $$
export function create_state() {
  return { logs: 0, count: 0 };
}

export function accumulate(state, x) {
  return { logs: state.logs + Math.log2(x), count: state.count + 1 };
}

export function merge(a, b) {
  return { logs: a.logs + b.logs, count: a.count + b.count };
}

export function finish(state) {
  return state.count === 0 ? null : 2 ** (state.logs / state.count);
}
$$;

-- test: geometric_mean(x) FROM (VALUES (1), (2), (4)) AS t(x) SURVIVES MERGE
SELECT geometric_mean(x) FROM (VALUES (2), (8)) AS numbers(x);
