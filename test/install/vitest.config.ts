import { defineConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

export default defineConfig({
  test: {
    ...usual.test,
    include: ['test/install/*.test.ts'],
    exclude: [],
    globalSetup: [usual.test.globalSetup, 'test/install/npm-settings.ts'],
    // An install with an empty cache takes as long as the registry does.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
