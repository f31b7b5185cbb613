import { expect, test } from 'vitest';
import { serverAt } from '../../src/host/connections/bare-url.ts';
import { connectionTo, inMemory, withBrowser } from '../support/client.ts';
import { raw, sessionServer, workplace } from '../support/host.ts';
import { startIssuer, startResource } from '../support/issuer.ts';
import { noteTakingBrowser } from '../support/terminal.ts';

test('tools and call start only the server that is named, and call types its pairs', async () => {
  const properties = { id: { type: 'string' }, n: { type: 'integer' }, 件名: { type: 'string' } };
  const find = { name: 'find', inputSchema: { type: 'object', properties } };
  const place = workplace({ a: raw({ tools: [find], record: 'a' }), b: raw({ record: 'b' }) });
  expect(await place.toolNames('a')).toMatchObject({ code: 0, names: ['a/find'] });
  expect((await place.ringi(['call', 'a/find', 'id=007', 'n=-3', '件名=稟議 a=b'])).stdout).toBe(
    'find got {"id":"007","n":-3,"件名":"稟議 a=b"}\n',
  );
  expect(await place.ringi(['call', 'a/find', 'n=three'])).toMatchObject({
    code: 1,
    stderr: 'ringi: n takes a whole number, not "three".\n',
  });
  expect([place.received('a', 'tools/call').length, place.read('b')]).toEqual([1, '']);
});

test('call takes a URL with headers, and reads no config file', async () => {
  const server = await sessionServer();
  const place = workplace('not a list of servers');
  const outcome = await place.ringi(['call', server.url, 'save', '-H', 'X-Team: blue', 'title=a']);
  expect(outcome).toEqual({ code: 0, stdout: 'saved in s1\n', stderr: '' });
  expect(server.requests.find(({ method }) => method === 'tools/call')).toMatchObject({
    headers: { 'x-team': 'blue' },
    params: { arguments: { title: 'a' } },
  });
});

test('a URL can be signed in to, and processes that find its token expired refresh it once', async () => {
  const issuer = await startIssuer();
  const refusals = [];
  let refusesInPairs = false;
  const { url } = await sessionServer((_, response, request) => {
    if (request.url.startsWith('/.well-known')) {
      response.setHeader('content-type', 'application/json');
      return response.end(JSON.stringify({ resource: url, authorization_servers: [issuer.origin] }));
    }
    if (issuer.access.has(request.headers.authorization)) return false;
    refusals.push(() => response.writeHead(401, { 'www-authenticate': 'Bearer' }).end());
    if (refusesInPairs && refusals.length < 2) return true;
    refusesInPairs = false;
    for (const refuse of refusals.splice(0)) refuse();
    return true;
  });
  const place = workplace();
  noteTakingBrowser(place);
  expect((await place.ringi(['tools', url])).stderr).toContain('run ringi login URL');

  const { output, finished } = place.start(['login', url]);
  await expect.poll(() => output.stderr).toMatch(/Sign in at \S+\n/);
  await fetch(/Sign in at (\S+)/.exec(output.stderr)[1]);
  expect((await finished).code).toBe(0);

  issuer.access.clear();
  refusesInPairs = true;
  const calls = await Promise.all([1, 2].map(() => place.ringi(['call', url, 'save'])));
  expect(calls).toEqual(Array(2).fill({ code: 0, stdout: 'saved in s1\n', stderr: '' }));
  expect(issuer.issued).toBe(2);

  await place.ringi(['logout', url]);
  expect(JSON.parse(place.read('.config/ringi/oauth.json')).tokens).toEqual([]);
});

test('after a sign-in to a URL is refused, the advice is not to sign in', async () => {
  const issuer = await startIssuer({ metadata: { code_challenge_methods_supported: ['plain'] } });
  const { config } = await serverAt((await startResource(issuer)).url, undefined);
  await expect(connectionTo(config, withBrowser(inMemory())).connect()).rejects.toMatchObject({
    finding: { message: expect.stringContaining('PKCE'), fix: 'Give a token with -H "Authorization: Bearer TOKEN".' },
  });
});
