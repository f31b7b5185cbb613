import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { FOR_NODE } from '../../scripts/bundling.mjs';
import { runSuite } from './suite.ts';

const CLIENT = fileURLToPath(new URL('../../node_modules/.cache/conformance-client.mjs', import.meta.url));

beforeAll(() => build({ ...FOR_NODE, entryPoints: ['test/conformance/client.mjs'], outfile: CLIENT }));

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
