import { expect, test } from 'vitest';
import { startNode } from '../../support/command.ts';

const JOBS = new URL('../../../dist/worker/jobs.js', import.meta.url);

test('a scan for credentials leaves no timings behind, which would slow every later scan', async () => {
  const script = `
    const { default: run } = await import('${JOBS}');
    const { result } = await run({ name: 'findHidden', input: [{ body: 'ghp_' + 'a'.repeat(36) }, ''] });
    process.stdout.write(JSON.stringify({ found: result.credentials.length, timings: performance.getEntries().length }));`;
  const { stdout, stderr } = await startNode(['--input-type=module', '--eval', script]).finished;
  expect(JSON.parse(stdout), stderr).toEqual({ found: 1, timings: 0 });
});
