-- include: punctuation.sql
CREATE FUNCTION greet(name VARCHAR) RETURNS VARCHAR AS $$ exclaim('Hi, ' || name) $$;
