import { expect, test } from 'vitest';
import { startBlog } from '../support/blog.ts';
import { proxyWithToken } from './proxy.ts';
import { runSuite } from './suite.ts';

const EXCUSED = {
  // Each needs one of the suite's fixture tools.
  'server-stateless': [
    'sep-2575-server-rejects-undeclared-capability',
    'sep-2575-missing-capability-http-400',
    'sep-2575-http-server-no-independent-requests-on-stream',
    'sep-2575-server-no-log-without-loglevel',
  ],
  'tools-list': [],
  caching: [],
  'resources-list': [],
  'prompts-list': [],
  'sep-2164-resource-not-found': [],
  'http-header-validation': [],
  'dns-rebinding-protection': [],
  'server-initialize': [],
  ping: [],
};

test.each(Object.keys(EXCUSED))('the official scenario %s passes against /api/mcp', async (scenario) => {
  const url = await proxyWithToken(await startBlog());
  const { checks, stdout, stderr } = await runSuite(['server', '--url', url, '--scenario', scenario]);
  expect(
    checks.some(({ status }) => status === 'SUCCESS'),
    stdout + stderr,
  ).toBe(true);
  const failed = checks.filter(({ status }) => status === 'FAILURE' || status === 'WARNING');
  const reasons = failed.map(({ id, errorMessage }) => `${id}: ${errorMessage}`).join('\n');
  expect(failed.map(({ id }) => id).toSorted(), reasons).toEqual(EXCUSED[scenario].toSorted());
});
