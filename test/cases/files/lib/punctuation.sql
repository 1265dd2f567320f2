-- include: lib/greet.sql
CREATE FUNCTION exclaim(s VARCHAR) RETURNS VARCHAR AS $$ s || '!' $$;
