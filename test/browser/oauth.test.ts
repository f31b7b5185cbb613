import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { setClock, startBlog } from '../support/blog.ts';
import { launch, seriousFindings, submitCredentials } from '../support/browser.ts';
import { workplace } from '../support/host.ts';
import { serveOnLoopback } from '../support/http.ts';
import { connect } from '../support/mcp.ts';
import { describeWith } from '../support/needs.ts';
import { inMemoryAuthProvider } from '../support/oauth.ts';
import { noteTakingBrowser } from '../support/terminal.ts';

const PAST_AN_ACCESS_TOKEN = 61 * 60_000;

async function allow(url, name) {
  const { newPage, complaints } = await launch();
  const page = await newPage();
  await page.goto(url);
  await submitCredentials(page, 'Sign in');
  await page.getByText(`${name} asks to use this blog`).waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await page.getByRole('button', { name: 'Allow' }).click();
  await page.waitForURL(/code=/);
  expect(complaints).toEqual([]);
  return page;
}

async function disconnect(page, { origin }) {
  await page.goto(`${origin}/admin/connect`);
  await page.getByRole('button', { name: 'Disconnect' }).click();
  await page.getByText('None yet.').waitFor();
}

describeWith('chromium', 'from the bare URL to a call, a refresh and a disconnect', () => {
  test("the SDK's client", async () => {
    const site = await startBlog();
    const redirectUrl = `${(await serveOnLoopback((_, response) => response.end('Done'))).origin}/callback`;
    const kept = {};
    const authProvider = inMemoryAuthProvider(kept, redirectUrl);
    const newTransport = () => new StreamableHTTPClientTransport(new URL(site.endpoint), { authProvider });
    const first = newTransport();
    await expect(new Client({ name: 'SDK', version: '1' }).connect(first)).rejects.toThrow(UnauthorizedError);
    const page = await allow(kept.visit.href, 'SDK');
    await first.finishAuth(new URL(page.url()).searchParams);

    const { call } = await connect(newTransport());
    expect((await call('create_article', { title: 'a', body: 'b' })).id).toBe(1);
    const { refresh_token } = kept.tokens;
    setClock(Date.now() + PAST_AN_ACCESS_TOKEN);
    expect((await call('get_article', { id: 1 })).body).toBe('b');
    expect(kept.tokens.refresh_token).not.toBe(refresh_token);
    await disconnect(page, site);
    await expect(call('get_article', { id: 1 })).rejects.toThrow(UnauthorizedError);
  });

  test('ringi as a host', async () => {
    const site = await startBlog();
    const place = workplace();
    noteTakingBrowser(place);
    await place.ringi(['add', '--transport', 'http', 'blog', site.endpoint]);
    const login = place.start(['login', 'blog']);
    await expect.poll(() => login.output.stderr).toMatch(/Sign in at \S+\n/);
    const page = await allow(/Sign in at (\S+)/.exec(login.output.stderr)[1], 'Ringi');
    expect((await login.finished).stdout).toBe('Signed in to blog.\n');
    expect(await page.locator('link[rel=icon]').getAttribute('href')).toBe('data:,');

    const create = () => place.ringi(['call', 'blog/create_article', '{"title":"a","body":"b"}']);
    expect((await create()).stdout).toContain('preview_url');
    const before = place.read('.config/ringi/oauth.json');
    setClock(Date.now() + PAST_AN_ACCESS_TOKEN);
    expect((await create()).stdout).toContain('preview_url');
    expect(place.read('.config/ringi/oauth.json')).not.toBe(before);
    await disconnect(page, site);
    expect(await create()).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^✗ blog \[auth\].*\n +Fix: Run ringi login blog.*\n$/),
    });
  });
});
