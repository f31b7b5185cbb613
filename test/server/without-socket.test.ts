import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test } from 'vitest';
import { createApp } from '../../src/server/app.ts';
import { EMAIL, noise, PASSWORD, startBlog } from '../support/blog.ts';
import { connect, ERAS, recordingLog } from '../support/mcp.ts';

const ORIGIN = 'https://blog.example';

/** A second app on a test blog's data, which no server listens for. */
async function startApp() {
  const site = await startBlog();
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const web = { publicUrl: new URL(ORIGIN), rateLimit: 1000, trustedHops: 0, log: recordingLog().log };
  const app = createApp(site.blog, web, closing.signal);
  return { site, request: (path, init) => app.request(new URL(path, ORIGIN), init) };
}

test.each(ERAS)('under app.request(), an article with an image goes from a %s client to a reader', async (era) => {
  const { site, request } = await startApp();
  const options = { fetch: request, requestInit: { headers: { authorization: `Bearer ${site.token}` } } };
  const { call } = await connect(new StreamableHTTPClientTransport(new URL('/api/mcp', ORIGIN), options), era);

  const { upload_url } = await call('upload_image', { alt: '' });
  const upload = await request(upload_url, { method: 'PUT', body: await noise(300, 300).png().toBuffer() });
  expect(upload.status, 'the upload').toBe(201);
  const image = await upload.json();
  const body = `${image.markdown}\n\n${'Long enough to be counted until it is sent. '.repeat(2000)}`;
  const { id, revision, url } = await call('create_article', { title: 'Hello', body });
  await site.approve(await call('publish_article', { id, revision }));

  const page = await request(url);
  expect(await page.text()).toContain('Long enough');
  expect(page.headers.get('x-frame-options')).toBe('DENY');
  expect((await (await request(image.url)).arrayBuffer()).byteLength).toBeGreaterThan(100_000);
});

test('under app.request(), a person signs in, and private pages keep their headers', async () => {
  const { request } = await startApp();
  const body = new URLSearchParams({ email: EMAIL, password: PASSWORD });
  const signIn = await request('/admin/sign-in', { method: 'POST', body, headers: { origin: ORIGIN } });
  expect(signIn.status, 'signing in').toBe(303);
  expect(signIn.headers.get('x-request-id')).not.toBeNull();

  const page = await request('/admin', { headers: { cookie: signIn.headers.getSetCookie()[0].split(';')[0] } });
  expect(page.status, 'the admin site').toBe(200);
  expect(page.headers.get('cache-control')).toBe('private, no-store');
  expect((await request('https://evil.example/')).status, 'a foreign host').toBe(403);
});
