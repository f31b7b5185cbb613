import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { OWN_CONFIG, workplace } from '../support/host.ts';
import { startIssuer, startResource } from '../support/issuer.ts';
import { noteTakingBrowser } from '../support/terminal.ts';

async function login(place, name) {
  noteTakingBrowser(place);
  const { output, finished } = place.start(['login', name]);
  await expect.poll(() => output.stderr).toMatch(/Sign in at \S+\n/);
  const page = new URL(/Sign in at (\S+)/.exec(output.stderr)[1]);
  await expect.poll(() => place.read('opened')).toContain(page.href);
  const callback = page.searchParams.get('redirect_uri');
  expect(callback).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/callback$/);
  expect((await fetch(`${callback}?code=forged&state=wrong`)).status).toBe(400);
  await fetch(page);
  expect(await finished).toMatchObject({ code: 0, stdout: `Signed in to ${name}.\n` });
}

test('a sign-in is stored privately, by issuer and resource, is refreshed without a terminal, and can be forgotten', async () => {
  const issuer = await startIssuer();
  const [one, two] = [await startResource(issuer), await startResource(issuer)];
  const place = workplace({ one: { url: one.url, headers: { 'X-Team': 'blue' } }, two: { url: two.url } });
  expect((await place.ringi(['call', 'one/save'])).stderr).toMatch(
    /\[auth\] The server needs a sign-in.*ringi login one/s,
  );
  expect(issuer.headers).toEqual([]);

  await login(place, 'one');
  expect((await place.toolNames()).names).toEqual(['one/save']);
  expect(two.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
  await login(place, 'two');
  const file = '.config/ringi/oauth.json';
  expect(statSync(join(place.cwd, file)).mode & 0o777).toBe(0o600);
  expect(JSON.parse(place.read(file))).toMatchObject({
    registrations: [{ issuer: issuer.origin, client: { client_id: 'client1' } }],
    tokens: [one, two].map(({ url }) => ({ issuer: issuer.origin, resource: url })),
  });
  expect(issuer.headers.filter((headers) => headers['x-team'])).toEqual([]);

  const expire = () => {
    issuer.access.clear();
    return [['one__save'], ['one__save']];
  };
  expect((await place.run(['--allow', '*'], expire)).results()).toEqual(['saved in s1', 'saved in s1']);
  expect(issuer.issued).toBe(3);

  await place.ringi(['logout', 'one']);
  expect((await place.toolNames()).names).toEqual(['two/save']);
});

test("when a server names another issuer, that one gets neither the refresh token nor a configured client's secret", async () => {
  const server = await startResource(await startIssuer());
  const place = workplace();
  place.write(OWN_CONFIG, {
    mcpServers: { a: { url: server.url, oauth: { clientId: 'mine', clientSecret: 'my-secret' } } },
  });
  await login(place, 'a');
  server.issuer = await startIssuer();
  expect((await place.ringi(['login', 'a'])).stderr).toContain(`now signs in at ${server.issuer.origin}`);
  expect(server.issuer.headers.filter((headers) => headers['content-length'])).toEqual([]);
});

test.each(['file:///etc/hosts', 'javascript:alert(1)', 'http://plain.example/authorize'])(
  'the sign-in page %s is never opened',
  async (page) => {
    const server = await startResource(Object.assign(await startIssuer(), { page }));
    const place = workplace({ a: { url: server.url } });
    noteTakingBrowser(place);
    const { code, stderr } = await place.ringi(['login', 'a']);
    expect([code, stderr.includes('Sign in at'), place.read('opened')]).toEqual([1, false, '']);
  },
);
