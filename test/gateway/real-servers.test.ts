// The cases of test/client, through the gateway: once as a call that passes, and once as one that is held.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { definitionsOf } from '../../src/gateway/pins/definitions.ts';
import { savePins } from '../../src/gateway/pins/queries.ts';
import { callNamed, configOf, connectionTo, inMemory, withBrowser } from '../support/client.ts';
import { startGateway } from '../support/gateway.ts';
import { textResult } from '../support/host.ts';
import { startIssuer, startResource } from '../support/issuer.ts';
import { scratchFolder } from '../support/needs.ts';
import { behindProxy, startProxy } from '../support/proxy.ts';
import { answer, page, scriptedServer, scriptOf } from '../support/scripted-server.ts';

const rules = [{ tool: '*', when: { passes: { const: true } }, action: 'pass' }];
const withRules = (entries) =>
  Object.fromEntries(Object.entries(entries).map(([name, entry]) => [name, { ...entry, rules }]));

async function passedAndHeld({ chief }, tool) {
  const passed = await chief.use(tool, { passes: true });
  const request = await chief.hold(tool, {});
  await chief.approve(request);
  return { passed, held: await chief.read(request, 20) };
}

test('servers that write null and [] are served, and what cannot be read is named, with its outcome unknown', async () => {
  const structuredContent = { nothing: null, none: [] };
  const lines = {
    'call good': answer({ content: [{ type: 'text', text: '済', annotations: null }], structuredContent, _meta: [] }),
    'call bad': answer({ content: [{ type: 'text', text: null }] }),
  };
  const servers = {};
  for (const [way, era] of [
    ['stdio', 'legacy'],
    ['json', 'modern'],
    ['stream', 'modern'],
    ['sse', 'legacy'],
  ])
    servers[`${way}-${era}`] = await scriptedServer(way, scriptOf(era, lines));
  const site = await startGateway(withRules(servers));
  for (const name of Object.keys(servers)) {
    const result = { ...textResult('済'), structuredContent };
    expect
      .soft(await passedAndHeld(site, `${name}__good`), name)
      .toMatchObject({ passed: result, held: { outcome: 'succeeded', result } });
    const named = 'result.content[0].text is missing';
    expect.soft(await passedAndHeld(site, `${name}__bad`), name).toMatchObject({
      passed: { isError: true, content: [{ text: expect.stringContaining(named) }] },
      held: { outcome: 'unknown', message: expect.stringContaining(named) },
    });
  }
});

test("a log line is not the result, a proxy is used, and a local server's late write is kept", async () => {
  const [proxy, saves] = [await startProxy(), join(scratchFolder(), 'saved')];
  vi.stubEnv('HTTP_PROXY', proxy.url);
  onTestFinished(() => vi.unstubAllEnvs());
  const result = textResult('***');
  const logged = `[debug] before redaction: ${JSON.stringify({ jsonrpc: '2.0', id: '$ID', result: textResult('secret') })}`;
  const local = await scriptedServer('stdio', scriptOf('legacy', { saves, 'call a': [logged, answer(result)] }));
  const { url } = await scriptedServer('json', scriptOf('modern', { 'call a': answer(result) }));
  const site = await startGateway(withRules({ local, far: { url: behindProxy(url) } }));
  for (const tool of ['local__a', 'far__a'])
    expect.soft(await passedAndHeld(site, tool), tool).toMatchObject({ passed: result, held: { result } });
  await site.restart(withRules({ far: { url } }), () => expect(existsSync(saves)).toBe(true));
});

test("a saved sign-in is refreshed in spite of nulls and the issuer's slash, and kept to the entry's scopes", async () => {
  const issuer = await startIssuer({ tokens: { scope: 'read write', expires_in: null, id_token: null } });
  issuer.metadata = { issuer: `${issuer.origin}/`, scopes_supported: null };
  const { url } = await startResource(issuer);
  const options = inMemory();
  await callNamed(connectionTo(await configOf({ url }), withBrowser(options)), 'save');
  issuer.access.clear();
  const servers = withRules({ wide: { url }, narrow: { url, oauth: { scopes: 'read' } } });
  const site = await startGateway(servers, { signIns: options.oauth });
  const result = textResult('saved in s1');
  expect(await passedAndHeld(site, 'wide__save')).toMatchObject({ passed: result, held: { result } });
  expect(await site.chief.names()).toEqual(['wide__save']);
  expect(await site.chief.see('/admin/servers')).toContain('needs a sign-in');
});

test('a definition that was accepted with a null in its schema still counts as accepted', async () => {
  const tool = { name: 'a', inputSchema: { type: 'object', properties: { passes: { description: null } } } };
  const script = scriptOf('legacy', { 'tools/list': page('tools', [tool]), 'call a': answer(textResult('done')) });
  const site = await startGateway(withRules({ php: await scriptedServer('json', script) }));
  await savePins(site.blog, 'php', definitionsOf('', [tool]));
  await site.restart();
  expect(await site.chief.use('php__a', { passes: true })).toMatchObject(textResult('done'));
});
