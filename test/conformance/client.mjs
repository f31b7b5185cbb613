// What the suite runs as the client: the host's own config and connection code, with a user who says yes.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

const { MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT = '{}', HOME } = process.env;
const { client_id: clientId, client_secret: clientSecret, toolCalls } = JSON.parse(MCP_CONFORMANCE_CONTEXT);
// The suite starts every scenario at once, and some depend on timing, so they take turns.
const turn = join(HOME, 'turn');
while (await mkdir(turn).catch(() => true)) await setTimeout(100);
process.on('exit', () => rmSync(turn, { recursive: true }));
const { Servers } = await import('../../src/host/connections/servers.ts');
const oauth = { clientId, clientSecret, clientMetadataUrl: 'https://conformance-test.local/client-metadata.json' };
process.env.RINGI_HOME = mkdtempSync(join(HOME, 'home-'));
writeFileSync(
  join(process.env.RINGI_HOME, 'config.json'),
  JSON.stringify({ mcpServers: { suite: { type: 'http', url: process.argv.at(-1), oauth } } }),
);

const servers = new Servers({
  emit: ({ finding }) => finding && console.error(finding.message),
  user: {
    openPage: async (_server, _reason, url) => (await fetch(url)).ok,
    fillForm: async () => ({ action: 'accept', content: scenario.includes('defaults') ? {} : { confirmed: true } }),
  },
  sample: () => Promise.reject(new Error('No scenario samples')),
});
await servers.start();

const EXAMPLES = { number: 2, integer: 2, string: 'us-west1' };
const exampleInput = ({ properties = {} }) =>
  Object.fromEntries(Object.entries(properties).map(([key, { type }]) => [key, EXAMPLES[type]]));
// Some scenarios pass by a refusal. The suite judges by what it received.
const attempt = (work) => work.catch(({ message }) => console.error(message));

for (const connection of servers.running) {
  const tools = await connection.listOrLastKnown('tools');
  for (const { name, arguments: input } of toolCalls ?? tools) {
    const tool = tools.find((candidate) => candidate.name === name);
    await attempt(connection.callTool(tool, input ?? exampleInput(tool.inputSchema)));
  }
  for (const { uri } of await connection.listOrLastKnown('resources')) await attempt(connection.readResource(uri));
  for (const { name } of await connection.listOrLastKnown('prompts')) await attempt(connection.getPrompt(name, {}));
}
await servers.close();
