import { expect, onTestFinished } from 'vitest';
import { addAdmin } from '../../src/accounts/people/admins.ts';
import { personFor } from '../../src/accounts/sessions.ts';
import { issueToken } from '../../src/accounts/tokens/tokens.ts';
import { OPERATOR } from '../../src/audit/actor.ts';
import { listAudit } from '../../src/audit/log.ts';
import { closeBlog, openBlog } from '../../src/blog/open.ts';
import { checkServers } from '../../src/gateway/servers/overview.ts';
import { listen } from '../../src/server/listen.ts';
import { newMigratedLocation, removeLocation, signInByLink } from './blog.ts';
import { connectOverHttp, recordingLog } from './mcp.ts';
import { addGateway } from './open-gateway.ts';
import { withBrowser } from './team.ts';

export const PASS_ALL = [{ tool: '*', action: 'pass' }];

/** An app at the gateway. `call` and `refusal` are for the gateway's own tools. */
export async function connectApp(origin, token, era) {
  const app = await connectOverHttp(`${origin}/api/gateway`, token, era);
  const use = (name, input = {}, options) => app.client.callTool({ name, arguments: input }, options);
  return {
    ...app,
    use,
    /** A call that must wait for approval. */
    async hold(name, input) {
      const { isError, content, structuredContent, _meta } = await use(name, input);
      expect({ isError, structuredContent, state: _meta?.['ringi/approval']?.state }, content[0].text).toEqual({
        isError: true,
        state: 'pending',
      });
      return _meta['ringi/approval'];
    },
    read: ({ approval_id }, wait_seconds = 0) => app.call('get_approval', { approval_id, wait_seconds }),
    names: async () =>
      (await app.client.listTools()).tools.map(({ name }) => name).filter((name) => name.includes('__')),
  };
}

/**
 * A gateway alone on a real port, in the test's own process. Its people are given as `{ aoki: 'writer' }`, beside the
 * owner `chief`. Each is signed in and has an app.
 */
export async function startGateway(
  servers,
  { people = {}, era, database = process.env.VITEST_DATABASE ?? 'sqlite', limits, signIns, ...options } = {},
) {
  const location = await newMigratedLocation(database);
  const { log, lines } = recordingLog();
  const site = { location, logLines: lines };

  async function start(listed, port) {
    site.blog = await openBlog(location);
    site.gateway = await addGateway(site.blog, listed, { log, signIns, limits });
    const web = { host: '127.0.0.1', port, rateLimit: 1e6, trustedHops: 0, log, endpoints: ['gateway'], ...options };
    site.running = await listen(site.blog, { ...web, gateway: site.gateway });
    await checkServers(site.gateway, OPERATOR);
  }
  async function stop() {
    await site.running.stop();
    await closeBlog(site.blog);
  }
  await start(servers, 0);
  onTestFinished(async () => {
    await stop();
    await removeLocation(location);
  });
  const origin = `http://127.0.0.1:${site.running.port}`;

  Object.assign(site, {
    origin,
    newToken: (email, given) =>
      issueToken(site.blog, OPERATOR, {
        email,
        name: 'Claude',
        days: 30,
        scope: 'write',
        endpoint: 'gateway',
        ...given,
      }),
    async join(name, role) {
      const email = `${name}@example.com`;
      const person = personFor(await addAdmin(site.blog, OPERATOR, { email, name, role }));
      const token = await site.newToken(email);
      site[name] = {
        ...withBrowser(await signInByLink(site, email)),
        ...(await connectApp(origin, token, era)),
        email,
        person,
        token,
      };
    },
    /** Those about calls and servers, oldest first. */
    async audited() {
      const { items } = await listAudit(site.blog, site.chief.person, {}, undefined, 1000);
      return items.filter(({ action }) => /^(call|server|approval)\./.test(action)).toReversed();
    },
    async restart(changed = servers, whileDown) {
      await stop();
      // Also makes `fetch` drop the connections that it kept.
      await expect.poll(() => fetch(origin).catch(({ cause }) => cause.code)).toBe('ECONNREFUSED');
      await whileDown?.();
      await start(changed, site.running.port);
    },
  });
  for (const [name, role] of Object.entries({ chief: 'owner', ...people })) await site.join(name, role);
  return site;
}

/** Sends the Servers page's form for a server's changes, as it stands now or in the given page. */
export async function acceptChanges({ browser }, server, page) {
  const html = page ?? (await browser.text('/admin/servers'));
  const keys = [...html.matchAll(/name="change" value="(\w+)"/g)].map(([, key]) => ['change', key]);
  return browser.post('/admin/servers/accept', [['server', server], ...keys]);
}
