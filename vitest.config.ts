import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';

export const globalSetup = 'test/support/programs.ts';

export const common = {
  setupFiles: 'test/support/clean-environment.ts',
  // Generous, so that a slow machine fails nothing.
  testTimeout: 90_000,
  hookTimeout: 90_000,
  expect: { poll: { timeout: 20_000 } },
};

const CHANGES_ITS_PROCESS = /\bvi\.(mock|spyOn|stubEnv|useFakeTimers)\(|process\.chdir\(/;

function testsIn(folder: string): string[] {
  const names = readdirSync(new URL(folder, import.meta.url), { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name.endsWith('.test.ts')).map((name) => `${folder}/${name}`);
}

// These get a process each: they change its modules, timers or settings, or measure its memory.
const ISOLATED_TESTS = [
  ...['test/client', 'test/guard', 'test/host', 'test/servers']
    .flatMap(testsIn)
    .filter((file) => CHANGES_ITS_PROCESS.test(readFileSync(new URL(file, import.meta.url), 'utf8'))),
  'test/reliability/stalled-readers.test.ts',
];
// These need the registry: `npm run test:install`.
const INSTALL_TESTS = 'test/install/**';

export default defineConfig({
  test: {
    globalSetup,
    // Twice two cores, since many tests wait for a process or a timer.
    maxWorkers: 4,
    projects: [
      { test: { ...common, name: 'isolated', include: ISOLATED_TESTS } },
      // The others leave nothing behind, so their files share a process and load the server once.
      {
        test: {
          ...common,
          name: 'shared',
          include: ['test/**/*.test.ts'],
          exclude: [...ISOLATED_TESTS, INSTALL_TESTS],
          isolate: false,
          // Most of what a test allocates is then gone before the collector has to copy it.
          execArgv: ['--max-semi-space-size=64'],
        },
      },
    ],
  },
});
