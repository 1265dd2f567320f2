import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.{ts,tsx}', 'test/**/*.test.ts'],
    // These need wheels from pip. `npm run test:packages` runs them.
    exclude: ['test/packages/**'],
    globalSetup: 'test/support/build.ts',
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
