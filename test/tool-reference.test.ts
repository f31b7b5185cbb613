import { expect, test } from 'vitest';
import { startBlog } from './support/blog.ts';
import { ERAS, postMessage } from './support/mcp.ts';
import { scratchFolder } from './support/needs.ts';
import { connectTo, startIssues } from './support/small-servers.ts';
import { toolReference } from './support/tool-reference.ts';

const SERVERS = {
  blog: (era) => startBlog({ era }),
  files: (era) => connectTo(['files', scratchFolder()], { era }),
  issues: (era) => startIssues({ era }),
};

test.each(Object.keys(SERVERS).flatMap((name) => ERAS.map((era) => [name, era])))(
  'the tools of %s keep to what real clients accept (%s era)',
  async (server, era) => {
    const { client } = await SERVERS[server](era);
    const { tools } = await client.listTools();
    expect(tools).toHaveLength({ blog: 17, files: 3, issues: 4 }[server]);
    expect(client.getInstructions().length).toBeLessThan(2000);
    for (const { name, title, description, inputSchema, annotations } of tools) {
      expect(name).toMatch(/^[a-z0-9_]{1,40}$/);
      expect(title).toBeTruthy();
      expect(description.length).toBeLessThan(2000);
      expect(Object.keys(annotations)).toEqual([
        'title',
        'readOnlyHint',
        'destructiveHint',
        'idempotentHint',
        'openWorldHint',
      ]);
      expect(inputSchema.type).toBe('object');
      expect(JSON.stringify(inputSchema)).not.toMatch(/"(oneOf|\$ref)"/);
      for (const [key, property] of Object.entries(inputSchema.properties)) {
        expect(key).toMatch(/^[a-z0-9_]+$/);
        expect(property.description, `${name}.${key}`).toBeTruthy();
      }
    }
  },
);

test('the blog tells a model to read the guide first, and to delete only when asked', async () => {
  const { client } = await startBlog();
  const { tools } = await client.listTools();
  expect(client.getInstructions()).toContain('get_markdown_guide before');
  expect(tools.find(({ name }) => name === 'delete_article').description).toContain(
    'only when the user explicitly asks',
  );
});

test('tools/list is at most 20 KB', async () => {
  const { endpoint, token } = await startBlog();
  const answer = await (await postMessage(endpoint, token, { method: 'tools/list' })).text();
  expect(answer).toContain('get_approval');
  expect(Buffer.byteLength(answer)).toBeLessThanOrEqual(20_000);
});

test('the tool reference is current (npm run docs writes it)', async () => {
  const { tools } = await (await startBlog()).client.listTools();
  const preface = `These are the tools at \`/api/mcp\`, with the descriptions that a model reads. A \`read\` token gets only the read-only
tools. A **revision** is one saved version of [an article](blog.md), and the **live** revision is the one that readers
see. An **approval** is [a request that waits for people](approvals.md).

- "The article" in a result has \`id\`, \`title\`, \`slug\`, \`status\`, \`revision\`, \`live_revision\`, \`topics\`, \`author\`,
  \`updated_at\`, \`url\`, \`preview_url\` and its latest \`approval\`. With a schedule, it also has \`scheduled_revision\` and
  \`scheduled_at\`.
- An approval has \`approval_id\`, \`state\`, \`action\`, \`article_id\`, \`revision\`, \`publish_at\`, \`review_url\` and \`note\`.
- Offsets into a body count UTF-16 units.`;
  await expect(toolReference("The blog's tools", preface, tools)).toMatchFileSnapshot('../docs/tools.md');
});

test("the small servers' tool reference is current", async () => {
  const lists = ['files', 'issues'].map(async (server) => (await (await SERVERS[server]()).client.listTools()).tools);
  const preface =
    'These are the tools of [the small servers](small-servers.md), with the descriptions that a model reads. The first three belong to `ringi files`, and the rest to `ringi issues`.';
  await expect(
    toolReference("The small servers' tools", preface, (await Promise.all(lists)).flat()),
  ).toMatchFileSnapshot('../docs/small-server-tools.md');
});
