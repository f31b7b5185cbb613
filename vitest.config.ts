import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // These need the registry: `npm run test:install`.
    exclude: ['test/install/**'],
    globalSetup: 'test/support/programs.ts',
    setupFiles: 'test/support/clean-environment.ts',
    maxWorkers: 2,
    // Generous, so that a slow machine fails nothing.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 20_000 } },
  },
});
