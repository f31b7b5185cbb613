import { afterEach, expect, test, vi } from 'vitest';
import { readCompanySettings } from '../../src/cli/company-settings.ts';
import { startBlog } from '../support/blog.ts';
import { startChatApp } from '../support/chat-apps.ts';
import { behindProxy, startProxy } from '../support/proxy.ts';
import { alertIn, browserAt, startProvider } from './provider.ts';

afterEach(() => {
  vi.unstubAllEnvs();
});

async function startBehindProxy() {
  const [provider, proxy] = [await startProvider(), await startProxy({ login: 'me:hunter2' })];
  vi.stubEnv('HTTP_PROXY', proxy.url);
  const issuer = new URL(behindProxy(provider.origin, 'provider'));
  provider.service.issuer.url = issuer.origin;
  const site = await startBlog({ company: { ...readCompanySettings(provider.env), issuer } });
  return { ...site, provider, proxy, browser: browserAt(site.origin) };
}

test('company sign-in reaches a provider that only the proxy can find', async () => {
  const { provider, proxy, browser } = await startBehindProxy();
  const start = new URL((await browser.request('/admin/sign-in/company')).headers.get('location'));
  const answer = await fetch(provider.origin + start.pathname + start.search, { redirect: 'manual' });
  await browser.request(answer.headers.get('location'));
  expect(await browser.isSignedIn()).toBe(true);
  const paths = new Set(proxy.requests.map((request) => new URL(request.split(' ')[1]).pathname));
  expect(paths).toEqual(new Set(['/.well-known/openid-configuration', '/token', '/jwks']));
});

test('a proxy that is down is an outage, and the log names it without its password', async () => {
  const { proxy, browser, logLines } = await startBehindProxy();
  await proxy.stop();
  expect(alertIn(await browser.text('/admin/sign-in/company'))).toContain('is not answering');
  expect(JSON.stringify(logLines)).toContain('Check HTTP_PROXY');
  expect(JSON.stringify(logLines)).not.toContain('hunter2');
});

test('a webhook reaches a chat app that only the proxy can find', async () => {
  const [{ webhook, received }, proxy] = [await startChatApp('slack'), await startProxy()];
  vi.stubEnv('HTTP_PROXY', proxy.url);
  const { draft, ask } = await startBlog({ webhook: new URL(behindProxy(webhook.href, 'chat')) });
  await ask(await draft());
  await expect.poll(() => received.length).toBe(1);
});
