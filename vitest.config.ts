import { defineConfig } from 'vitest/config';

export const globalSetup = 'test/support/programs.ts';

export const common = {
  setupFiles: 'test/support/clean-environment.ts',
  // Generous, so that a slow machine fails nothing.
  testTimeout: 90_000,
  hookTimeout: 90_000,
  expect: { poll: { timeout: 20_000 } },
};

// These get a process each: they change its timers or its settings, or measure its memory.
const ISOLATED_TESTS = ['test/{client,guard,host,servers}/**/*.test.ts', 'test/reliability/stalled-readers.test.ts'];
// These need the registry: `npm run test:install`.
const INSTALL_TESTS = 'test/install/**';

export default defineConfig({
  test: {
    globalSetup,
    // One more than two cores, since many tests wait for a process, a timer or the disk.
    maxWorkers: 3,
    projects: [
      { test: { ...common, name: 'isolated', include: ISOLATED_TESTS } },
      // Each of the others opens a blog of its own, so their files share a process and load the server once.
      {
        test: {
          ...common,
          name: 'shared',
          include: ['test/**/*.test.ts'],
          exclude: [...ISOLATED_TESTS, INSTALL_TESTS],
          isolate: false,
        },
      },
    ],
  },
});
