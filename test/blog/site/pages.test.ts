import { expect, test } from 'vitest';
import { setClock, startBlog } from '../../support/blog.ts';
import { statusWithHost } from '../../support/http.ts';
import { onEachDatabase } from '../../support/needs.ts';

const titlesIn = (html) => [...html.matchAll(/<h2><a [^>]+>([^<]+)/g)].map(([, title]) => title);

onEachDatabase((database) => {
  test('the index and a topic list live articles, newest first, in pages', async () => {
    const { published, reader, edit, ask, approve } = await startBlog({ database });
    for (let number = 1; number <= 21; number++)
      await published({ title: `N${number}`, topics: number % 10 ? [] : ['C#', '認証'] });
    setClock(Date.now() + 1000);
    await approve(await ask(await edit({ id: 1, revision: 1 }, { body: 'A later fix keeps its place.' })));

    const first = await reader.text('/');
    expect(titlesIn(first)).toEqual(Array.from({ length: 20 }, (_, index) => `N${21 - index}`));
    expect(first).toContain('href="/?page=2"');
    expect(first).toContain('href="/topics/c%23"');
    expect(titlesIn(await reader.text('/?page=2'))).toEqual(['N1']);
    for (const path of ['/topics/c%23', '/topics/認証'])
      expect(titlesIn(await reader.text(path))).toEqual(['N20', 'N10']);
    for (const path of [
      '/?page=3',
      '/?page=0',
      '/?page=x',
      '/topics/c',
      '/topics/%00',
      '/topics/%E3',
      '/articles/n1%00',
      '/images/%00',
      '/no',
    ]) {
      expect(await reader.status(path), path).toBe(404);
    }
  });
});

test('markup in any field shows as text, on public and admin pages', async () => {
  const { draft, ask, approve, reader, signIn } = await startBlog();
  const markup = '"></title></textarea><svg onload=x>';
  const article = await draft({ title: markup, summary: markup, topics: [markup], body: markup, slug: 'a' });
  const approval = await ask(article);
  const admin = await signIn();
  const adminPaths = ['/admin', '/admin/approvals', '/admin/articles/1', article.preview_url, approval.review_url];
  const pages = await Promise.all(adminPaths.map(admin.text));
  await approve(approval);
  const topic = /href="(\/topics\/[^"]+)"/.exec(await reader.text('/'))[1];
  pages.push(...(await Promise.all(['/', '/articles/a', topic].map(reader.text))));
  for (const html of pages) {
    expect(html).toContain('&lt;svg onload=x&gt;');
    expect(html).not.toContain('<svg');
  }
});

test('every page has a strict policy and cannot be framed', async () => {
  const { published, signIn } = await startBlog();
  const admin = await signIn();
  for (const path of ['/', (await published()).url, '/none', '/admin', '/admin/none', '/admin/setup', '/uploads/x']) {
    const { headers } = await admin.request(path);
    expect(headers.get('content-security-policy'), path).toMatch(/^default-src 'none';.*frame-ancestors 'none'$/);
    expect(headers.get('content-security-policy')).not.toContain('unsafe');
    expect([headers.get('x-frame-options'), headers.get('x-content-type-options')]).toEqual(['DENY', 'nosniff']);
  }
});

test('a cached page has the same security headers in every form, and an error page has them too', async () => {
  const { published, origin } = await startBlog();
  const { url } = await published();
  const plain = await fetch(url, { headers: { 'accept-encoding': 'identity' } });
  const forms = {
    plain,
    compressed: await fetch(url, { headers: { 'accept-encoding': 'br' } }),
    unchanged: await fetch(url, { headers: { 'if-none-match': plain.headers.get('etag') } }),
    'without a body': await fetch(url, { method: 'HEAD' }),
    'not found': await fetch(`${origin}/articles/none`),
  };
  for (const [name, { headers }] of Object.entries(forms)) {
    expect(Object.fromEntries(headers), name).toMatchObject({
      'cache-control': 'no-cache',
      'content-security-policy': expect.stringContaining("frame-ancestors 'none'"),
      'referrer-policy': 'same-origin',
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
    });
  }
  expect([forms.compressed.headers.get('content-encoding'), forms.unchanged.status]).toEqual(['br', 304]);
});

test('an image on another host shows only once a person allows the host, and never in a preview', async () => {
  const { published, reader, signIn } = await startBlog();
  const article = await published({
    body: '![a](https://cdn.example/a.png)',
    cover_image: 'https://cdn.example/b.png',
  });
  expect(article.warnings).toEqual([expect.stringContaining('"cdn.example" show as text')]);
  expect(await reader.text(article.url)).not.toContain('src="https:');

  const admin = await signIn();
  expect((await admin.post('/admin/settings/image-hosts/allow', { host: "a;script-src'*'" })).status).toBe(400);
  await admin.post('/admin/settings/image-hosts/allow', { host: 'https://CDN.example/x.png' });
  const response = await reader.request(article.url);
  expect((await response.text()).match(/ src="https:\/\/cdn.example/g)).toHaveLength(2);
  expect(response.headers.get('content-security-policy')).toContain("img-src 'self' https://cdn.example;");
  expect(await admin.text(article.preview_url)).not.toContain('src="https:');

  await admin.post('/admin/settings/image-hosts/remove', { host: 'cdn.example' });
  expect(await reader.text(article.url)).not.toContain('src="https:');
});

test('a foreign Host gets only the health check', async () => {
  const { origin } = await startBlog();
  const statuses = ['/', '/admin/sign-in', '/api/mcp', '/healthz'].map((path) =>
    statusWithHost(origin + path, 'evil.example'),
  );
  expect(await Promise.all(statuses)).toEqual([403, 403, 403, 200]);
});
