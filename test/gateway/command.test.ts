import { readdirSync } from 'node:fs';
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { setClock, startBlog } from '../support/blog.ts';
import { connectApp, PASS_ALL } from '../support/gateway.ts';
import { addToken, serveIn, setUpOwner } from '../support/gateway-command.ts';
import { isAlive, workplace } from '../support/host.ts';
import { connect, connectOverHttp, postMessage } from '../support/mcp.ts';
import { CALLBACK, inMemoryAuthProvider } from '../support/oauth.ts';
import { localShop } from '../support/shop.ts';
import { pageOf } from '../support/team.ts';
import { noteTakingBrowser } from '../support/terminal.ts';

const GATEWAY = ['gateway', 'servers.json'];
const REFUND = { order: 'A1', yen: 5000 };
const PAST_AN_ACCESS_TOKEN = 61 * 60_000;

function folderWith(mcpServers) {
  const place = workplace();
  place.write('servers.json', { mcpServers });
  return place;
}

function lineOf(place, text) {
  const lines = place.read('servers.json').split('\n');
  return lines.findIndex((line) => line.includes(text)) + 1;
}

/** Gives the address to which the consent page sends the person. */
async function allow(person, consentUrl) {
  const response = await person.post(consentUrl, { answer: 'allow', scope: 'write' });
  return new URL(response.headers.get('location'));
}

test('a mistake in the file names its line, and nothing is started or made', async () => {
  const shop = localShop();
  const place = folderWith({ shop: { ...shop.entry, rules: [{ tool: 'refund', action: 'hodl' }] } });
  const { code, stdout, stderr } = await place.ringi([...GATEWAY, '--port', '0']);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toContain(`servers.json:${lineOf(place, 'hodl')}:`);
  expect(readdirSync(place.cwd)).toEqual(['servers.json']);
  expect(shop.received('initialize')).toEqual([]);
});

test('serve --gateway serves both endpoints, warns of a rule for no tool, and ends its servers on SIGTERM', async () => {
  const shop = localShop();
  const place = folderWith({ shop: { ...shop.entry, rules: [{ tool: 'refnud', action: 'deny' }, ...PASS_ALL] } });
  const running = await serveIn(place, ['serve', '--gateway', 'servers.json']);
  expect(running.output.stdout).toMatch(/servers\.json:\d+.*the rule for "refnud" matches no tool/);

  await setUpOwner(running);
  const blog = await connectOverHttp(`${running.origin}/api/mcp`, await addToken(place, 'blog'));
  expect(await blog.call('create_article', { title: 'Hello', body: 'First words.' })).toMatchObject({ id: 1 });
  const app = await connectApp(running.origin, await addToken(place, 'gateway'));
  expect(await app.use('shop__refund', REFUND)).toMatchObject({ structuredContent: { refunded: 5000 } });

  const children = shop.processes();
  expect(children.filter(isAlive)).not.toEqual([]);
  running.child.kill('SIGTERM');
  expect((await running.finished).code).toBe(0);
  expect(children.filter(isAlive)).toEqual([]);
});

test("an app on the SDK signs in with OAuth from the gateway's URL alone, and its token opens only that", async () => {
  const place = folderWith({ shop: localShop().entry });
  const running = await serveIn(place, ['serve', '--gateway', 'servers.json']);
  const owner = await setUpOwner(running);
  const kept = {};
  const authProvider = inMemoryAuthProvider(kept, CALLBACK);
  const newTransport = () =>
    new StreamableHTTPClientTransport(new URL('/api/gateway', running.origin), { authProvider });

  const first = newTransport();
  await expect(new Client({ name: 'SDK', version: '1' }).connect(first)).rejects.toThrow(UnauthorizedError);
  expect(await owner.text(kept.visit)).toContain('asks to use this gateway');
  await first.finishAuth((await allow(owner, kept.visit)).searchParams);

  const { client, call } = await connect(newTransport());
  const request = (await client.callTool({ name: 'shop__refund', arguments: REFUND }))._meta['ringi/approval'];
  await owner.post(`${pageOf(request)}/approve`);
  const { result } = await call('get_approval', { approval_id: request.approval_id, wait_seconds: 50 });
  expect(result.structuredContent).toEqual({ refunded: 5000 });
  expect((await postMessage(`${running.origin}/api/mcp`, kept.tokens.access_token)).status).toBe(401);
});

test("the operator's sign-in from ringi login is used, and refreshed for a passed call and for a held one", async () => {
  const blog = await startBlog();
  const place = folderWith({ blog: { url: blog.endpoint, rules: [{ tool: 'list_*', action: 'pass' }] } });
  noteTakingBrowser(place);
  const login = place.start(['login', 'blog', '--config', 'servers.json']);
  await expect.poll(() => login.output.stderr).toMatch(/Sign in at \S+\n/);
  await fetch(await allow(await blog.signIn(), /Sign in at (\S+)/.exec(login.output.stderr)[1]));
  expect((await login.finished).stdout).toBe('Signed in to blog.\n');

  const running = await serveIn(place, GATEWAY);
  const owner = await setUpOwner(running);
  const app = await connectApp(running.origin, await addToken(place, 'gateway'));
  const savedToken = () => JSON.parse(place.read('.config/ringi/oauth.json')).tokens[0].tokens.access_token;
  /** Only the blog runs in this process, so only its clock moves. */
  async function expireToken() {
    setClock(Date.now() + PAST_AN_ACCESS_TOKEN);
    expect((await postMessage(blog.endpoint, savedToken())).status).toBe(401);
  }
  expect((await app.call('blog__list_articles')).articles).toEqual([]);

  await expireToken();
  expect((await app.call('blog__list_articles')).articles).toEqual([]);

  const request = await app.hold('blog__create_article', { title: 'Hello', body: 'First words.' });
  await expireToken();
  await owner.post(`${pageOf(request)}/approve`);
  expect(await app.read(request, 50)).toMatchObject({ outcome: 'succeeded' });
  expect((await blog.call('list_articles')).articles).toMatchObject([{ title: 'Hello' }]);
});
