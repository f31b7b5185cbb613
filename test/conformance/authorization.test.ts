import { expect, test } from 'vitest';
import { startBlog } from '../support/blog.ts';
import { register } from '../support/oauth.ts';
import { freePort } from '../support/programs.ts';
import { runSuite } from './suite.ts';

test('the official authorization scenarios pass', async () => {
  const site = await startBlog();
  const { client_id } = await (await register(site)).json();
  const admin = await site.signIn();
  const flags = [
    '--url',
    site.origin,
    `--client-id=${client_id}`,
    '--resource',
    site.endpoint,
    '--port',
    `${await freePort()}`,
  ];
  const { checks, stdout } = await runSuite(['authorization', ...flags], async (output) => {
    await expect.poll(() => output.stdout).toContain('Waiting up to');
    const answer = await admin.post(/\S+\/admin\/authorize\?\S+/.exec(output.stdout)[0], { answer: 'allow' });
    await expect.poll(() => fetch(answer.headers.get('location')).then(({ ok }) => ok, String)).toBe(true);
  });
  expect(checks.map(({ id }) => id)).toEqual(
    expect.arrayContaining(['authorization-code-grant', 'authorization-server-metadata']),
  );
  expect(
    checks.filter(({ status }) => status !== 'SUCCESS'),
    stdout,
  ).toEqual([]);
});
