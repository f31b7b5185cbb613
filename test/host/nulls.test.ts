import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readConfigFile } from '../../src/client/config/file.ts';
import { listServers, resolveServers } from '../../src/client/config/server-list.ts';
import { identityOf } from '../../src/host/policy/identity.ts';
import { OWN_CONFIG, workplace } from '../support/host.ts';
import { answer, page, scriptedServer, scriptOf } from '../support/scripted-server.ts';

test('a permission that was saved with a null in the schema holds, and the model gets the answer', async () => {
  const definition = { name: 'a', inputSchema: { type: 'object', properties: { word: { description: null } } } };
  const result = { content: [{ type: 'text', text: '済', annotations: null }], structuredContent: null };
  const script = scriptOf('modern', { 'tools/list': page('tools', [definition]), 'call a': answer(result) });
  const place = workplace({ php: await scriptedServer('json', script) });
  const file = readConfigFile(join(place.cwd, OWN_CONFIG));
  const [{ config }] = await resolveServers(listServers(file, { maySetTrust: true }));
  place.write('.config/ringi/permissions.json', {
    format: 1,
    flows: [],
    folders: [],
    tools: [{ server: identityOf(config), source: config.source, definition }],
  });
  expect((await place.run([], [['php__a']])).results()).toEqual(['済']);
});
