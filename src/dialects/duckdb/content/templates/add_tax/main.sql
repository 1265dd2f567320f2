CREATE FUNCTION add_tax(price DECIMAL(10, 2), rate DECIMAL(4, 3) DEFAULT 0.2)
RETURNS DECIMAL(10, 2) AS $$
  round(price * (1 + rate), 2)
$$;

-- test: add_tax(10, 0.05) = 10.50
SELECT add_tax(19.99);
