import { type PathStep, parsePointer } from '../../../builtins/json/json-path.ts';
import { SqlError } from '../../../sql/sql-error.ts';

const STEP =
  /\.(?<deep>\*\*|\.\*\*?|\.(?=\[))|\.(?<any>\*)|\.(?<down>\.)?(?:"(?<quoted>(?:[^"\\]|\\.)+)"|(?<key>[^."[][^.[]*))|\[(?<index>\*|#|(?:#?-)?\d+)\]/sy;

/** Reads a JSONPath (`$.a[1]`), a JSON pointer (`/a/1`), or else one key. */
export function parsePath(text: string): PathStep[] {
  if (text === '' || text.startsWith('/')) return parsePointer(text);
  if (!text.startsWith('$')) return [keyStep(text)];
  const path: PathStep[] = [];
  for (STEP.lastIndex = 1; STEP.lastIndex < text.length; ) {
    const rest = text.slice(STEP.lastIndex);
    const { deep, any, down, quoted, key, index } = STEP.exec(text)?.groups ?? {};
    if (deep || down) path.push({ kind: 'descendants', self: !deep || STEP.lastIndex < text.length });
    if (index) path.push(indexStep(index));
    else if (any ?? key ?? quoted) path.push(keyStep(any ?? key ?? quoted!.replace(/\\(["\\])/g, '$1')));
    else if (!deep) throw new SqlError(`The JSON path '${text}' is not valid from '${rest}'`);
  }
  return path;
}

/** DuckDB takes a star for a wildcard even in quotes. */
function keyStep(key: string): PathStep {
  return key === '*' ? { kind: 'members' } : { kind: 'key', key };
}

/** `[#]` is the place after the last element. */
function indexStep(text: string): PathStep {
  if (text === '*') return { kind: 'elements' };
  return { kind: 'index', index: text === '#' ? Infinity : Number(text.replace('#', '')) };
}
