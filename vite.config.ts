import { rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import sirv from 'sirv';
import { defineConfig, type Plugin } from 'vite';
import { ISOLATION_HEADERS } from './src/host/isolation.ts';

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** `npm run build:engine` writes `dist/app/runtime`. The app's build leaves it there, and the dev server serves it. */
function runtimeAssets(): Plugin {
  return {
    name: 'runtime-assets',
    configureServer(server) {
      const setHeaders = (response: { setHeader(name: string, value: string): void }): void => {
        for (const [name, value] of Object.entries(ISOLATION_HEADERS)) response.setHeader(name, value);
      };
      server.middlewares.use('/runtime', sirv(fromRoot('dist/app/runtime'), { dev: true, setHeaders }));
    },
    renderStart: () => rm(fromRoot('dist/app/assets'), { recursive: true, force: true }),
  };
}

export default defineConfig({
  base: './',
  plugins: [react(), runtimeAssets()],
  resolve: {
    // The package does not export its blocking build for browsers.
    alias: {
      '@duckdb/duckdb-wasm/blocking': fromRoot(
        'node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs',
      ),
    },
  },
  server: { headers: ISOLATION_HEADERS },
  worker: { format: 'es', rolldownOptions: { checks: { eval: false } } },
  build: {
    outDir: 'dist/app',
    emptyOutDir: false,
    target: 'es2023',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 5000,
  },
});
