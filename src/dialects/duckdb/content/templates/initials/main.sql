CREATE FUNCTION initials(phrase VARCHAR) RETURNS VARCHAR
LANGUAGE python STRICT AS $$
def initials(phrase):
    return "".join(word[0].upper() for word in phrase.split())
$$;

-- test: initials('query language') = 'QL'
SELECT initials('user defined function');
