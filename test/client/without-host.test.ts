import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { readConfigFile } from '../../src/client/config/file.ts';
import { listServers, resolveServers } from '../../src/client/config/server-list.ts';
import { Connection } from '../../src/client/connection.ts';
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

/** What an application gives the client, all in memory. */
function inMemory() {
  const [tokens, registrations, eras, events] = [new Map(), new Map(), new Map(), []];
  const store = {
    getTokens: async (resource) => tokens.get(resource),
    saveTokens: async (resource, issued) => void tokens.set(resource, issued),
    deleteTokens: async (resource) => void tokens.delete(resource),
    getRegistration: async (issuer) => registrations.get(issuer),
    saveRegistration: async (issuer, client) => void registrations.set(issuer, client),
    deleteRegistration: async (issuer) => void registrations.delete(issuer),
    bindConfiguredClient: async (_resource, _clientId, issuer) => issuer,
  };
  const eraStore = {
    getLegacyUntil: async (fingerprint) => eras.get(fingerprint),
    saveLegacyUntil: async (fingerprint, time) => void eras.set(fingerprint, time),
  };
  return { oauth: { store }, eraStore, events, emit: (event) => events.push(event) };
}

async function configOf(entry) {
  const place = workplace();
  place.write('servers.json', { mcpServers: { shop: entry } });
  const file = readConfigFile(join(place.cwd, 'servers.json'));
  const [{ config }] = await resolveServers(listServers(file, { maySetTrust: false }));
  return config;
}

async function call(config, options, name) {
  const connection = new Connection(config, options);
  onTestFinished(() => connection.session.close());
  const tool = (await connection.list('tools')).find((listed) => listed.name === name);
  return (await connection.callTool(tool, {})).content[0].text;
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
  let deliver = (_query) => {};
  options.oauth.listenForRedirect = async () => ({
    redirectUrl: 'https://gateway.example/callback',
    state: 'unguessable',
    query: new Promise((resolve) => {
      deliver = resolve;
    }),
    close() {},
  });
  async function openSignInPage(page) {
    const { headers } = await fetch(page, { redirect: 'manual' });
    deliver(new URL(headers.get('location')).searchParams);
    return true;
  }

  expect(await call(config, { ...options, oauth: { ...options.oauth, openSignInPage } }, 'save')).toBe('saved in s1');
  expect(await options.oauth.store.getRegistration(issuer.origin)).toMatchObject({
    application_type: 'web',
    redirect_uris: ['https://gateway.example/callback'],
  });

  issuer.access.clear();
  expect(await call(config, options, 'save')).toBe('saved in s1');
  expect(await options.oauth.store.getTokens(config.target)).toMatchObject({ tokens: { access_token: 'a2' } });
});
