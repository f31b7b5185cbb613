import { defineConfig } from 'vitest/config';

export const globalSetup = 'test/support/programs.ts';

export const common = {
  setupFiles: 'test/support/clean-environment.ts',
  // Generous, so that a slow machine fails nothing.
  testTimeout: 90_000,
  hookTimeout: 90_000,
  expect: { poll: { timeout: 20_000 } },
};

// Each of these tests opens a blog of its own, so their files share a process and load the server once.
const BLOG_TESTS = 'test/{accounts,admin,approvals,audit,blog,browser,gateway}/**/*.test.ts';
// These need the registry: `npm run test:install`.
const INSTALL_TESTS = 'test/install/**';

export default defineConfig({
  test: {
    globalSetup,
    // One more than two cores, since many tests wait for a process, a timer or the disk.
    maxWorkers: 3,
    projects: [
      { test: { ...common, name: 'blog', include: [BLOG_TESTS], isolate: false } },
      { test: { ...common, name: 'rest', include: ['test/**/*.test.ts'], exclude: [BLOG_TESTS, INSTALL_TESTS] } },
    ],
  },
});
