import type { CatalogFunction } from './function-definition.ts';

/** The functions that exist. A change gives a new catalog, so a failed one leaves nothing behind. */
export class Catalog {
  readonly functions: readonly CatalogFunction[];
  readonly #byName = new Map<string, CatalogFunction[]>();
  readonly #byId = new Map<number, CatalogFunction>();

  constructor(functions: readonly CatalogFunction[] = []) {
    this.functions = functions;
    for (const entry of functions) {
      this.#byName.set(entry.name.toLowerCase(), [...this.named(entry.name), entry]);
      this.#byId.set(entry.id, entry);
    }
  }

  get(id: number): CatalogFunction | undefined {
    return this.#byId.get(id);
  }

  /** Every function of this name, in any schema and any case. A dialect narrows these by its own rules. */
  named(name: string): readonly CatalogFunction[] {
    return this.#byName.get(name.toLowerCase()) ?? [];
  }

  with(entry: CatalogFunction): Catalog {
    return new Catalog([...this.functions, entry]);
  }

  without(removed: readonly CatalogFunction[]): Catalog {
    return new Catalog(this.functions.filter((entry) => !removed.includes(entry)));
  }
}
