-- An aggregate is four functions. A large group is split, each part is accumulated
-- from a fresh state, and the parts are merged. So keep sums in the state, never averages.
-- STRICT skips a row that has a NULL.
CREATE FUNCTION weighted_avg(value DOUBLE, weight DOUBLE)
STATE { total DOUBLE, weights DOUBLE }
RETURNS DOUBLE
LANGUAGE javascript STRICT AS $$
export function create_state() {
  return { total: 0, weights: 0 };
}

export function accumulate(state, value, weight) {
  state.total += value * weight;
  state.weights += weight;
  return state;
}

export function merge(a, b) {
  return { total: a.total + b.total, weights: a.weights + b.weights };
}

export function finish({ total, weights }) {
  return weights === 0 ? null : total / weights;
}
$$;

-- test: (SELECT weighted_avg(v, w) FROM (VALUES (10, 3), (20, 1)) AS t(v, w)) = 12.5
-- test: (SELECT weighted_avg(1, 0)) IS NULL

-- Made-up rows.
CREATE TABLE trades AS
FROM (VALUES
  ('cocoa', 1, 10.0, 100), ('cocoa', 2, 12.0, 300), ('cocoa', 3, 11.0, 100), ('cocoa', 4, 15.0, 500),
  ('wheat', 1, 4.0, 200), ('wheat', 2, 5.0, 200), ('wheat', 3, 8.0, 100)
) AS made_up(product, day, price, volume);

-- It goes wherever a built-in aggregate does: GROUP BY and FILTER...
SELECT
  product,
  weighted_avg(price, volume) AS overall,
  weighted_avg(price, volume) FILTER (WHERE volume >= 200) AS large_trades
FROM trades
GROUP BY product
ORDER BY product;

-- ...and windows.
SELECT
  product, day, price, volume,
  weighted_avg(price, volume) OVER (PARTITION BY product ORDER BY day) AS so_far,
  weighted_avg(price, volume) OVER (PARTITION BY product ORDER BY day ROWS 1 PRECEDING) AS last_two_days
FROM trades
ORDER BY product, day;
