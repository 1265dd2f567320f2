// JavaScript cannot ask for an export's types, and coerces whatever it is given. So they are read from the binary.

export interface Signature {
  readonly parameters: readonly string[];
  readonly results: readonly string[];
}

const Section = { type: 1, function: 3, export: 7 } as const;
const Form = { group: 0x4e, finalSubtype: 0x4f, subtype: 0x50, array: 0x5e, struct: 0x5f } as const;
const HEAP_TYPE_PREFIXES = [0x63, 0x64];
const VALUE_TYPES: Readonly<Record<number, string>> = {
  127: 'i32',
  126: 'i64',
  125: 'f32',
  124: 'f64',
  123: 'v128',
};
const FUNCTION_EXPORT = 0;
const HEADER_BYTES = 8;

export function signatureText({ parameters, results }: Signature): string {
  return `(${parameters.join(', ')}) -> ${results.length === 1 ? results[0] : `(${results.join(', ')})`}`;
}

/** The functions that a module defines and exports. `module` was compiled from `bytes`, so they are valid. */
export function exportSignatures(bytes: Uint8Array, module: WebAssembly.Module): Map<string, Signature> {
  const reader = new BinaryReader(bytes);
  const imported = WebAssembly.Module.imports(module).filter(({ kind }) => kind === 'function').length;
  const signatures = new Map<string, Signature>();
  let types: (Signature | undefined)[] = [];
  let functions: (Signature | undefined)[] = [];
  while (reader.at < bytes.length) {
    const section = reader.byte();
    const size = reader.integer();
    const end = reader.at + size;
    if (section === Section.type) types = reader.vector(() => reader.typeGroup()).flat();
    if (section === Section.function) functions = reader.vector(() => types[reader.integer()]);
    if (section === Section.export) {
      reader.vector(() => {
        const [name, kind, index] = [reader.name(), reader.byte(), reader.integer()];
        const signature = functions[index - imported];
        if (kind === FUNCTION_EXPORT && signature) signatures.set(name, signature);
      });
    }
    reader.at = end;
  }
  return signatures;
}

class BinaryReader {
  at = HEADER_BYTES;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  byte(): number {
    return this.#bytes[this.at++]!;
  }

  /** LEB128. */
  integer(): number {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.integer();
  }

  vector<Item>(read: () => Item): Item[] {
    return Array.from({ length: this.integer() }, read);
  }

  name(): string {
    return new TextDecoder().decode(Uint8Array.from(this.vector(() => this.byte())));
  }

  /** Struct and array types have no signature, but take a place in the numbering. */
  typeGroup(): (Signature | undefined)[] {
    if (this.#bytes[this.at] !== Form.group) return [this.#definedType()];
    this.at++;
    return this.vector(() => this.#definedType());
  }

  #definedType(): Signature | undefined {
    const valueTypes = (): string[] => this.vector(() => this.#valueType());
    const skipField = (): unknown => [this.#valueType(), this.byte()];
    switch (this.byte()) {
      case Form.subtype:
      case Form.finalSubtype:
        this.vector(() => this.integer());
        return this.#definedType();
      case Form.struct:
        this.vector(skipField);
        return undefined;
      case Form.array:
        skipField();
        return undefined;
      default:
        return { parameters: valueTypes(), results: valueTypes() };
    }
  }

  #valueType(): string {
    const code = this.byte();
    if (HEAP_TYPE_PREFIXES.includes(code)) this.integer();
    return VALUE_TYPES[code] ?? 'ref';
  }
}
