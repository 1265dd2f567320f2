-- Any script can include this file.
CREATE SCHEMA util;

CREATE FUNCTION util.digits(written VARCHAR) RETURNS VARCHAR
COMMENT = 'Drops everything but the digits.' AS $$
  regexp_replace(written, '\D', '', 'g')
$$;
