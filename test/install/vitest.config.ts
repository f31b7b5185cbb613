import { defineConfig } from 'vitest/config';
import { common, globalSetup } from '../../vitest.config.ts';

export default defineConfig({
  test: {
    ...common,
    include: ['test/install/*.test.ts'],
    maxWorkers: 2,
    globalSetup: [globalSetup, 'test/install/npm-settings.ts'],
    // An install with an empty cache takes as long as the registry does.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
