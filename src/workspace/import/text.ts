import { type Choice, decide, excerpt, ImportProblem, type Reading } from './reading.ts';

/** Those on offer. The options file takes any name that `TextDecoder` knows. */
export const ENCODINGS: Readonly<Record<string, string>> = {
  'utf-8': 'UTF-8',
  'windows-1252': 'Western European',
  'utf-16le': 'UTF-16',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  shift_jis: 'Japanese',
  gb18030: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  'euc-kr': 'Korean',
};

const USUAL_ENCODINGS: readonly Choice[] = ['windows-1252', 'utf-16le'].map((encoding) => ({
  label: ENCODINGS[encoding]!,
  options: { encoding },
}));

export function readText(bytes: Uint8Array, reading: Reading): string {
  const { encoding = 'utf-8' } = reading.options;
  decide(reading, { encoding });
  const refuse = (text: string, at: number): never => {
    const line = text.slice(text.lastIndexOf('\n', at) + 1).split(/[\r\n]/, 1)[0]!;
    throw new ImportProblem(
      `Line ${lineAt(text, at)} is not ${encoding.toUpperCase()} text: ${excerpt(line.replace(/\p{Cc}/gu, ''))}. Save the file as UTF-8, or name its encoding.`,
      USUAL_ENCODINGS.filter(({ options }) => options.encoding !== encoding),
    );
  };
  const decoder = decoderFor(encoding);
  let text: string;
  try {
    // Unless it streams, Node 20 reads windows-1252 as Latin-1, which has no euro sign.
    text = decoder.decode(bytes, { stream: decoder.encoding !== 'utf-8' }) + decoder.decode();
  } catch {
    const lossy = new TextDecoder(encoding).decode(bytes);
    return refuse(lossy, lossy.indexOf('\ufffd'));
  }
  // UTF-16 without a byte-order mark can be valid UTF-8, with a zero beside each letter.
  return text.slice(0, 2).includes('\0') ? refuse(text, 0) : text;
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new ImportProblem(`There is no encoding named ${excerpt(encoding)}.`, USUAL_ENCODINGS);
  }
}

/** The number, from 1, of the line that holds a position. */
export function lineAt(text: string, position: number): number {
  return (text.slice(0, position).match(/\r\n?|\n/g)?.length ?? 0) + 1;
}
