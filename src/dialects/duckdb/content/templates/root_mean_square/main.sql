CREATE AGGREGATE FUNCTION root_mean_square(x DOUBLE) RETURNS DOUBLE
LANGUAGE python STRICT AS $$
import math

def create_state():
    return 0.0, 0

def accumulate(state, x):
    squares, count = state
    return squares + x * x, count + 1

def merge(a, b):
    return a[0] + b[0], a[1] + b[1]

def finish(state):
    squares, count = state
    return math.sqrt(squares / count) if count else None
$$;

-- test: root_mean_square(x) FROM (VALUES (1), (2), (4)) AS t(x) SURVIVES MERGE
SELECT root_mean_square(x) FROM (VALUES (1), (7)) AS numbers(x);
