import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { callNamed, configOf, connectionTo, inMemory, withBrowser } from '../support/client.ts';
import { raw, sdk, workplace } from '../support/host.ts';
import { startIssuer, startResource } from '../support/issuer.ts';
import { ERAS } from '../support/mcp.ts';
import { scratchFolder } from '../support/needs.ts';

beforeEach(() => {
  vi.stubEnv('HOME', scratchFolder());
});

afterEach(() => {
  expect(readdirSync(process.env.HOME), 'files written to the home folder').toEqual([]);
  vi.unstubAllEnvs();
});

async function call(config, options, name) {
  return (await callNamed(connectionTo(config, options), name)).content[0].text;
}

test.each(ERAS)("a server's form goes to the given handler, and each step is an event (%s era)", async (era) => {
  const answer = { action: 'accept', content: { place: 'staging', count: 1, loud: true } };
  const options = { ...inMemory(), handlers: { elicit: vi.fn(async () => answer) } };
  expect(JSON.parse(await call(await configOf(sdk(era)), options, 'form'))).toEqual(answer);
  expect(options.handlers.elicit.mock.calls).toMatchObject([[{ message: 'Where to?' }, expect.any(AbortSignal)]]);
  expect(options.events).toMatchObject([
    { type: 'connect', server: 'shop' },
    { type: 'list', server: 'shop', kind: 'tools', count: 4 },
  ]);
});

test('with no handlers, a server is told that it can ask for nothing', async () => {
  const place = workplace();
  await call(await configOf(raw({ record: join(place.cwd, 'log') })), inMemory(), 'echo');
  expect(place.received('log', 'initialize')[0].params.capabilities).toEqual({});
});

test('a legacy server that exits on the probe is remembered in the given store', async () => {
  const place = workplace();
  const config = await configOf(raw({ exitsOnProbe: true, record: join(place.cwd, 'log') }));
  const options = inMemory();
  expect(await call(config, options, 'echo')).toBe('echo got {}');
  expect(await call(config, options, 'echo')).toBe('echo got {}');
  expect(place.received('log', 'server/discover')).toHaveLength(1);
});

test('a server that dies in a call gives a failure with its layer, whose outcome is unknown', async () => {
  await expect(call(await configOf(raw({ tools: ['die'] })), inMemory(), 'die')).rejects.toMatchObject({
    finding: { layer: 'tool', message: expect.stringContaining('exited with code 7') },
    isOutcomeUnknown: true,
  });
});

test("a sign-in comes back to a web application's own URL, and is later refreshed with nobody there", async () => {
  const issuer = await startIssuer();
  const config = await configOf({ url: (await startResource(issuer)).url });
  const options = inMemory();
  expect(await call(config, withBrowser(options), 'save')).toBe('saved in s1');
  expect(await options.oauth.store.getRegistration(issuer.origin)).toMatchObject({
    application_type: 'web',
    redirect_uris: ['https://gateway.example/callback'],
  });

  issuer.access.clear();
  expect(await call(config, options, 'save')).toBe('saved in s1');
  expect(await options.oauth.store.getTokens(config.target)).toMatchObject({ tokens: { access_token: 'a2' } });
});
