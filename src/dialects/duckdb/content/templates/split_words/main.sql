CREATE FUNCTION split_words(phrase VARCHAR) RETURNS TABLE(word VARCHAR, start INTEGER)
LANGUAGE javascript STRICT AS $$
export function* split_words(phrase) {
  for (const match of phrase.matchAll(/\S+/g)) {
    yield { word: match[0], start: match.index + 1 };
  }
}
$$;

-- test: (SELECT count(*) FROM split_words('two words')) = 2
SELECT * FROM split_words('one row each');
