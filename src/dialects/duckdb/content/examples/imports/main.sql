-- An include runs another script first. It is a comment, so the script stays plain SQL.
-- include: lib/text.sql

-- IMPORTS lets a function import files from the workspace. A folder is a stage.
CREATE FUNCTION is_isbn(written VARCHAR) RETURNS BOOLEAN
LANGUAGE python STRICT
IMPORTS = ('@lib/checksums.py')
HANDLER = 'isbn_is_valid'
COMMENT = 'Whether the check digit of an ISBN-13 is right.' AS $$
from checksums import isbn_is_valid
$$;

-- test: is_isbn('978-0-00-000000-2')
-- test: NOT is_isbn('978-0-00-000000-3')
-- test: util.digits('a1-b2') = '12'

-- Made-up numbers.
SELECT written, util.digits(written) AS digits, is_isbn(written) AS valid
FROM (VALUES ('978-0-00-000000-2'), ('978 1 11 111111 3'), ('978-1-11-111111-9')) AS made_up(written);
