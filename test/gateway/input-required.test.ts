import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getRequestListener } from '@hono/node-server';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { expect, test } from 'vitest';
import { PASS_ALL, startGateway } from '../support/gateway.ts';
import { sessionServer } from '../support/host.ts';
import { serveOnLoopback } from '../support/http.ts';
import { scratchFolder } from '../support/needs.ts';
import { askingServer } from '../support/servers/asking.mjs';
import { pageOf } from '../support/team.ts';

const PROGRAM = fileURLToPath(new URL('../support/servers/asking.mjs', import.meta.url));

async function overHttp(record, adjust = (body) => body) {
  const handler = createMcpHandler(() => askingServer(record), { legacy: 'reject' });
  const answer = async (request) => handler.fetch(request, { parsedBody: adjust(await request.json()) });
  const { origin } = await serveOnLoopback(getRequestListener(answer, { overrideGlobalObjects: false }));
  return { url: `${origin}/mcp` };
}

/** The SDK refuses to ask for what the client has not declared. A server without it may ask all the same. */
function withEveryCapability(body) {
  const capabilities = { elicitation: { form: {}, url: {} }, sampling: {} };
  Object.assign(body.params._meta, { 'io.modelcontextprotocol/clientCapabilities': capabilities });
  return body;
}

const SERVERS = {
  'over stdio': (record) => ({ command: process.execPath, args: [PROGRAM, record] }),
  'over HTTP': overHttp,
  "that ignores the gateway's capabilities": (record) => overHttp(record, withEveryCapability),
};

const ASKED_FOR = {
  form: "a person's input (elicitation)",
  visit: "a person's input (elicitation)",
  sample: "a model's answer (sampling)",
};
const declined = (what) => `The server asked for ${what}. Ringi declines that here, so the call did not finish.`;

test.each(Object.keys(SERVERS))(
  'a 2026-07-28 server %s is called once, and declined if it asks for input',
  async (kind) => {
    const record = join(scratchFolder(), 'calls');
    const entry = await SERVERS[kind](record);
    const { chief } = await startGateway({ passed: { ...entry, rules: PASS_ALL }, held: entry });
    async function runHeld(tool, input) {
      const request = await chief.hold(`held__${tool}`, input);
      await chief.approve(request);
      return chief.read(request, 50);
    }

    for (const [tool, what] of Object.entries(ASKED_FOR)) {
      expect(await chief.refusal(`passed__${tool}`), tool).toContain(declined(what));
      const answer = await runHeld(tool);
      expect(answer, tool).toMatchObject({ outcome: 'failed', message: expect.stringContaining(declined(what)) });
      expect(await chief.see(answer), tool).toContain(declined(what));
      // A retry is only for a call that was never sent.
      expect((await chief.browser.post(`${pageOf(answer)}/retry`)).status, tool).toBe(409);
    }

    expect(await chief.refusal('passed__later')).toContain('asked to be called again');
    expect((await runHeld('later')).outcome).toBe('unknown');

    const deployed = { content: [{ type: 'text', text: 'Deployed to 東京.' }] };
    expect(await chief.use('passed__deploy', { region: '東京' })).toMatchObject(deployed);
    expect(await runHeld('deploy', { region: '東京' })).toMatchObject({ outcome: 'succeeded', result: deployed });
    const passedAndHeld = [...Object.keys(ASKED_FOR), 'later', 'deploy'].flatMap((tool) => [tool, tool]);
    expect(readFileSync(record, 'utf8').trim().split('\n')).toEqual(passedAndHeld);
  },
);

test('an older server that fails a call to ask for a visit to a page is declined in the same words', async () => {
  const elicitations = [{ mode: 'url', elicitationId: '1', message: 'Pay here.', url: 'http://127.0.0.1:9/pay' }];
  const error = { code: -32042, message: 'Pay first.', data: { elicitations } };
  const { url } = await sessionServer(({ id, method }, response) => {
    if (method !== 'tools/call') return false;
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ jsonrpc: '2.0', id, error }));
    return true;
  });
  const { chief } = await startGateway({ old: { url, rules: PASS_ALL } });
  expect(await chief.refusal('old__save')).toContain(declined(ASKED_FOR.visit));
});
