import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { issueToken } from '../../src/accounts/tokens/tokens.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { closeBlog, openBlog } from '../../src/blog/open.ts';
import { addOwner, EMAIL } from './blog.ts';
import { locationFlags, ringiServe } from './command.ts';
import { postMessage } from './mcp.ts';

/** The real command on a location, with no rate limit to speak of unless the flags set one. */
export async function serveAt(location, flags = [], env = {}) {
  const server = await ringiServe(['--rate-limit', '1000000', ...locationFlags(location), ...flags], { env });
  const port = /port (\d+)/.exec(server.output.stdout)?.[1];
  const origin = port ? `http://127.0.0.1:${port}` : server.origin;
  return {
    ...server,
    origin,
    endpoint: `${origin}/api/mcp`,
    async kill() {
      server.child.kill('SIGKILL');
      await server.finished;
    },
  };
}

/** Opens the location in the test's own process, and adds an admin with a token. */
export async function openWithAdmin(location) {
  const blog = await openBlog(location);
  onTestFinished(() => closeBlog(blog));
  const { id } = await addOwner(blog, EMAIL, 'Editor');
  const newToken = () => issueToken(blog, OPERATOR, { email: EMAIL, name: 'laptop', days: 9, scope: 'write' });
  return { blog, person: { kind: 'person', adminId: id, role: 'owner' }, token: await newToken(), newToken };
}

/** One call in one request, with no client that could repeat it. Gives `status` and `error`, or the tool's fields. */
export async function callOnce(endpoint, token, name, input = {}) {
  const response = await postMessage(endpoint, token, { method: 'tools/call', params: { name, arguments: input } });
  const { result, error } = JSON.parse(/\{.*\}/.exec(await response.text())[0]);
  return (
    result?.structuredContent ?? { status: response.status, error: result?.content[0].text ?? error.message ?? error }
  );
}

/** A way to PostgreSQL that can be `open`, `cut`, or `silent` like a host that has vanished. */
export async function faultyLink(database) {
  const url = new URL(database);
  const sockets = new Set();
  let state = 'open';
  const server = createServer((near) => {
    if (state === 'cut') return near.destroy();
    const far = connect(Number(new URL(database).port), '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from
        .on('data', (data) => state === 'open' && to.write(data))
        .on('error', () => {})
        .on('close', () => to.destroy());
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  url.port = server.address().port;
  return {
    database: url.href,
    set(next) {
      state = next;
      if (next === 'cut') for (const socket of sockets) socket.destroy();
    },
  };
}
