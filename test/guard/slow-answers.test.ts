import { once } from 'node:events';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { expect, test } from 'vitest';
import { keptAlive } from '../../src/guard/endpoint/slow-answers.ts';
import { connect } from '../support/mcp.ts';

test.each([
  ['as JSON', []],
  ['after progress', [{ progress: 1 }]],
])('a slow answer that comes %s reaches the client, on a connection that was never silent', async (_, progress) => {
  const release = new EventTarget();
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'slow', version: '1' });
    server.registerTool('wait', {}, async ({ mcpReq: { notify, _meta } }) => {
      await once(release, 'go');
      for (const step of progress)
        await notify({ method: 'notifications/progress', params: { ...step, progressToken: _meta.progressToken } });
      return { content: [{ type: 'text', text: 'two\nlines' }] };
    });
    return server;
  });
  let wire = '';
  async function fetch(url, init) {
    const answer = handler.fetch(new Request(url, init));
    if (!init.body.includes('tools/call')) return answer;
    const response = await keptAlive(answer, 10);
    const watch = new TransformStream({
      transform(chunk, stream) {
        wire += Buffer.from(chunk);
        stream.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(watch), response);
  }
  const { client } = await connect(new StreamableHTTPClientTransport(new URL('http://127.0.0.1/mcp'), { fetch }));
  const seen = [];
  const call = client.callTool({ name: 'wait' }, { onprogress: (step) => seen.push(step) });
  await expect.poll(() => wire).toMatch(/^(: keepalive\n\n){3}/);
  release.dispatchEvent(new Event('go'));
  expect((await call).content[0].text).toBe('two\nlines');
  expect(seen).toEqual(progress);
});
