import * as z from 'zod/mini';
import { decodeText } from '../../host/files.ts';
import { messageOf } from '../../host/host.ts';

const schema = z.partial(
  z.strictObject({
    encoding: z.string(),
    separator: z.union([z.literal('none'), z.string().check(z.regex(/^[^"\r\n\ufeff]$/))]),
    sheet: z.string(),
    skipLines: z.int().check(z.minimum(0)),
    header: z.boolean(),
    unitsRow: z.enum(['skip', 'keep']),
    totalsRow: z.enum(['skip', 'keep']),
    raggedRows: z.literal('fill'),
    trim: z.boolean(),
    decimalMark: z.enum(['.', ',']),
    dateOrder: z.enum(['day-first', 'month-first']),
    nullTexts: z.array(z.string()),
    textColumns: z.array(z.string()),
    rowsAt: z.string(),
  }),
);

/** What a user has settled about a file. Whatever is unset is worked out from the file. docs/data-files.md lists them. */
export type ImportOptions = Readonly<z.infer<typeof schema>>;

export function parseOptions(path: string, bytes: Uint8Array): ImportOptions {
  let json: unknown;
  try {
    json = JSON.parse(decodeText(bytes).trim() || '{}');
  } catch (error) {
    throw new Error(`${path} is not valid JSON: ${messageOf(error)}`);
  }
  const { data, error } = schema.safeParse(json);
  if (data) return data;
  const issue = error.issues[0]!;
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys(schema.shape).join(', ');
    throw new Error(`${path} has the unknown option ${issue.keys[0]}. The options are ${known}.`);
  }
  if (issue.path.length === 0) throw new Error(`${path} must hold a JSON object.`);
  const allowed =
    issue.code === 'invalid_value'
      ? ` Use ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}.`
      : '';
  throw new Error(`${path} has a wrong value for ${String(issue.path[0])}.${allowed}`);
}
