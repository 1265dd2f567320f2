import * as duckdb from '@duckdb/duckdb-wasm/blocking';
import { expose, wrap } from 'comlink';
import type { Files } from '../host/files.ts';
import { importer } from '../workspace/import/importer.ts';
import type { PageLink } from './language-client.ts';
import { languageLink } from './serve-language.ts';

// As in the engine's worker, DuckDB has no way to the network.
Object.assign(globalThis, { XMLHttpRequest: undefined });

const port = self as unknown as Worker;
const page = wrap<PageLink>(port);
const files = page.files as unknown as Files;

expose(languageLink({ duckdb, importer, files, onBind: (statement) => void page.binding(statement) }), port);
