-- payments.csv holds made-up rows, as untidy as real ones. Drop a file of your own on Files to try it.

-- A Python date becomes a DATE, and None becomes NULL. What you print goes to the Log.
CREATE FUNCTION parse_day(written VARCHAR) RETURNS DATE
LANGUAGE python STRICT AS $$
from datetime import datetime

FORMATS = ["%Y-%m-%d", "%Y/%m/%d", "%d %b %Y", "%d %B %Y", "%B %d, %Y"]

def parse_day(written):
    for pattern in FORMATS:
        try:
            return datetime.strptime(written.strip(), pattern).date()
        except ValueError:
            continue
    print(f"not a date: {written!r}")
    return None
$$;

-- A dict becomes a STRUCT, and a Decimal keeps every cent.
CREATE FUNCTION parse_money(written VARCHAR) RETURNS STRUCT(amount DECIMAL(12, 2), currency VARCHAR)
LANGUAGE python STRICT AS $$
import re
from decimal import Decimal

SYMBOLS = {"$": "USD", "€": "EUR", "£": "GBP"}
MONEY = re.compile(r"([$€£])?(\d+(?:,\d{3})*(?:\.\d\d?)?) ?([A-Z]{3})?")

def parse_money(written):
    match = MONEY.fullmatch(written.strip("() "))
    if not match:
        print(f"not an amount: {written!r}")
        return None
    symbol, digits, code = match.groups()
    sign = -1 if "(" in written else 1  # Accountants put a refund in brackets.
    return {"amount": sign * Decimal(digits.replace(",", "")), "currency": code or SYMBOLS.get(symbol)}
$$;

-- test: parse_day('7 Mar 2025') = DATE '2025-03-07'
-- test: parse_day('soon') IS NULL
-- test: parse_money('($40.00)').amount = -40

CREATE TABLE payments AS
SELECT reference, parse_day(paid_on) AS paid_on, parse_money(amount) AS money
FROM 'payments.csv';

SELECT reference, paid_on, money.amount, money.currency FROM payments ORDER BY reference;
