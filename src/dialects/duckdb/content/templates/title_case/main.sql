CREATE FUNCTION title_case(phrase VARCHAR) RETURNS VARCHAR
LANGUAGE javascript STRICT AS $$
export function title_case(phrase) {
  return phrase.toLowerCase().replace(/(?<=^|\s)\p{L}/gu, (letter) => letter.toUpperCase());
}
$$;

-- test: title_case('one two') = 'One Two'
SELECT title_case('hello WORLD');
