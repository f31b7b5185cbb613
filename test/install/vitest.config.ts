import { defineConfig } from 'vitest/config';
import { common, globalSetup } from '../../vitest.config.ts';

export default defineConfig({
  test: {
    ...common,
    include: ['test/install/*.test.ts'],
    // One for each file, since each waits for npm at times.
    maxWorkers: 3,
    globalSetup: [globalSetup, 'test/install/npm-settings.ts', 'test/install/tarball.ts'],
    // An install with an empty cache takes as long as the registry does.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    // A server may have to start beside three installs.
    expect: { poll: { timeout: 90_000 } },
  },
});
