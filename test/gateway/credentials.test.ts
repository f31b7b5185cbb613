import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readGatewayFile } from '../../src/gateway/config/file.ts';
import { PASS_ALL, startGateway } from '../support/gateway.ts';
import { workplace } from '../support/host.ts';
import { localShop, remoteShop, withDescription } from '../support/shop.ts';

const SECRETS = {
  SHOP_TOKEN: 'named "as" a token',
  GITHUB_PAT: 'personal-access',
  SHOP_LOGIN: 'k3J9x0Qm7Zt2Lw8Vb5Nc1Rd4',
  DATABASE_URL: 'postgres://shop:s3cret-word@db/shop',
};
const LEAK = /named.{1,4}as|personal-access|k3J9x0Qm|s3cret-word/;

test("a local server's credentials come back in no result, definition, error, page or log", async () => {
  const shop = localShop({
    instructions: `Use ${SECRETS.GITHUB_PAT}`,
    tools: withDescription('act', `As ${SECRETS.SHOP_LOGIN}`),
  });
  const rules = [{ tool: 'act', when: { held: { const: true } }, action: 'hold' }, ...PASS_ALL];
  const site = await startGateway({
    shop: { ...shop.entry, env: { ...SECRETS, REGION: 'ap-northeast-1', GIT_AUTHOR_NAME: 'Aoki Haru' }, rules },
  });
  const { chief } = site;
  const passed = await chief.use('shop__act', { showsEnv: true });
  expect(passed.structuredContent).toMatchObject({
    SHOP_TOKEN: '***',
    DATABASE_URL: 'postgres://***@db/shop',
    REGION: 'ap-northeast-1',
    GIT_AUTHOR_NAME: 'Aoki Haru',
  });
  const request = await chief.hold('shop__act', { showsEnv: true, held: true });
  await chief.approve(request);
  const progress = [];
  await chief.use(
    'shop__act',
    { progress: [{ progress: 1, message: SECRETS.GITHUB_PAT }] },
    { onprogress: (step) => progress.push(step) },
  );
  const everything = [
    passed,
    progress,
    await chief.read(request, 20),
    await chief.client.listTools(),
    chief.client.getInstructions(),
    await chief.refusal('shop__act', { error: { code: 1, message: `${SECRETS.SHOP_TOKEN} is wrong` } }),
    await chief.see(request),
  ];

  shop.behave({ failsToStart: 'Cannot start with' });
  await chief.use('shop__act', { exits: true });
  const refusal = await chief.refusal('shop__act');
  expect(refusal).not.toContain('Cannot start with');
  const page = await chief.see('/admin/servers');
  expect(page).toContain('Cannot start with');
  const stored = await Promise.all(
    ['pins', 'calls', 'call_results', 'approvals', 'audit'].map((table) =>
      site.blog.db.selectFrom(table).selectAll().execute(),
    ),
  );
  expect(progress).toHaveLength(1);
  expect(JSON.stringify([everything, refusal, page, stored, site.logLines])).not.toMatch(LEAK);
});

test("a remote server gets the operator's credentials and never the app's, and they don't come back", async () => {
  vi.stubEnv('TENANT', 'open-sesame');
  onTestFinished(() => vi.unstubAllEnvs());
  const shop = await remoteShop({ token: 'from-ringi-login' });
  const signIns = { store: { getTokens: async () => ({ tokens: { access_token: 'from-ringi-login' } }) } };
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the file's own way to name a variable.
  const entry = { url: `${shop.entry.url}/${SECRETS.SHOP_LOGIN}`, headers: { 'X-Shop': '${TENANT}' }, rules: PASS_ALL };
  const { chief, logLines } = await startGateway({ shop: entry }, { signIns });
  const { structuredContent: headers } = await chief.use('shop__act', { showsEnv: true });
  expect(headers).toMatchObject({ authorization: 'Bearer ***', 'x-shop': '***' });
  expect(JSON.stringify(headers)).not.toContain(chief.token);

  shop.behave({ forgottenStatus: 500 });
  await shop.stop();
  await shop.start();
  const refusal = await chief.refusal('shop__act');
  expect(refusal).toContain('/mcp/*** answered HTTP 500');
  expect([refusal, ...logLines].join()).not.toMatch(LEAK);
});

async function credentialsOf(entry, inputs) {
  const place = workplace();
  place.write('servers.json', { inputs, servers: { shop: entry } });
  return (await readGatewayFile(join(place.cwd, 'servers.json')))[0].credentials;
}

test.each([
  ["Python's JSON", String.raw`a/b+c=d&e f!\u00e9\"`],
  ["PHP's JSON", String.raw`a\/b+c=d&e f!\u00e9\"`],
  ["Go's JSON", 'a/b+c=d\\u0026e f!é\\"'],
  ["Gson's JSON", 'a/b+c\\u003dd\\u0026e f!é\\"'],
  [".NET's JSON", String.raw`a/b\u002Bc=d\u0026e f!\u00E9\u0022`],
  ["JavaScript's URL", 'a%2Fb%2Bc%3Dd%26e%20f!%C3%A9%22'],
  ["RFC 3986's URL", 'a%2Fb%2Bc%3Dd%26e%20f%21%C3%A9%22'],
  ["Python's URL", 'a/b%2Bc%3Dd%26e%20f%21%C3%A9%22'],
  ['a form', 'a%2Fb%2Bc%3Dd%26e+f%21%C3%A9%22'],
  [".NET's URL", 'a%2fb%2bc%3dd%26e+f!%c3%a9%22'],
])('a credential is masked as it is escaped in %s', async (_, escaped) => {
  const credentials = await credentialsOf({ command: 'shop', env: { SHOP_TOKEN: 'a/b+c=d&e f!é"' } });
  expect(credentials.mask(`sent ${escaped}.`)).toBe('sent ***.');
});

test('an input in a header is masked as a variable is', async () => {
  vi.stubEnv('RINGI_INPUT_SHOP_LOGIN', 'open-sesame');
  onTestFinished(() => vi.unstubAllEnvs());
  const entry = { url: 'http://127.0.0.1:9/mcp', headers: { 'X-Shop': `\${input:shop-login}` } };
  expect((await credentialsOf(entry, [{ id: 'shop-login' }])).mask('as open-sesame')).toBe('as ***');
});
