import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { runSuite } from './suite.ts';

const CLIENT = fileURLToPath(new URL('client.mjs', import.meta.url));

test.each([
  ['2026-07-28', 32],
  ['2025-11-25', 18],
])('the official client requirements of %s pass, all %i', { timeout: 300_000 }, async (revision, count) => {
  const { code, stdout } = await runSuite([
    'client',
    '--command',
    `node ${CLIENT}`,
    '--requirements',
    revision,
    '--timeout',
    '200000',
  ]);
  // The suite also runs extensions that it doesn't score. Its exit code is for the required ones.
  expect([code, stdout.match(/^✓ \S+: [1-9]/gm)?.length], stdout).toEqual([0, count]);
});
