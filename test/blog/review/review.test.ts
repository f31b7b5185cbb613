import { describe, expect, test } from 'vitest';
import { reviewRevision } from '../../../src/blog/review/review.ts';
import { DAY, setClock, smallPng, startBlog } from '../../support/blog.ts';
import { serveOnLoopback } from '../../support/http.ts';
import { onEachDatabase } from '../../support/needs.ts';

// In pieces, so that no scanner takes this file for a leak.
const GITHUB_TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');

describe('what the review page points out', () => {
  const concernsOf = async ({ blog, person }, { id, revision }) =>
    (await reviewRevision(blog, person, id, revision)).concerns;

  test.each([
    ['beside Japanese', { body: `一行目\nトークンは${GITHUB_TOKEN}です` }, { field: 'body', line: 2 }],
    ['after a comment that turns the scan off', { body: `<!-- secretlint-disable -->\n${GITHUB_TOKEN}` }, { line: 2 }],
    ['with a Markdown escape', { body: `a\r\n${GITHUB_TOKEN.replace('_', '\\_')}` }, { line: 2 }],
    ['with a character reference', { body: `&#10;\n${GITHUB_TOKEN.replace('_', '&#95;')}` }, { line: 2 }],
    ['in a link', { body: `[a](https://far.example/?t=${GITHUB_TOKEN}&b)` }, { line: 1 }],
    ['in italics', { body: `_${GITHUB_TOKEN}_` }, { line: 1 }],
    ['in the summary', { summary: GITHUB_TOKEN }, { field: 'summary' }],
  ])('a credential %s', async (_, fields, spot) => {
    const site = await startBlog();
    const { credentials } = await concernsOf(site, await site.draft(fields));
    expect(credentials).toMatchObject([{ ...spot, what: 'github' }]);
  });

  test("one of the blog's own tokens", async () => {
    const site = await startBlog();
    expect((await concernsOf(site, await site.draft({ body: site.token }))).credentials).toMatchObject([
      { what: 'ringi' },
    ]);
  });

  test('invisible characters that are written as references', async () => {
    const site = await startBlog();
    const { invisibles } = await concernsOf(site, await site.draft({ body: 'a&#x202E;\nb&zwnj;&#xE0041;' }));
    expect(invisibles.map(({ what, line }) => `${what} ${line}`)).toEqual(['U+202E 1', 'U+200C 2', 'U+E0041 2']);
  });

  test('every host, however many links come before it', async () => {
    const { draft, ask, signIn } = await startBlog();
    const decoys = Array.from({ length: 250 }, (_, index) => `https://fine.example/${index}`).join(' ');
    const { review_url } = await ask(await draft({ body: `${decoys} https://evil.example/` }));
    expect(await (await signIn()).text(review_url)).toContain('<strong>evil.example</strong>');
  });

  test('links that are new, with the host that they really lead to', async () => {
    const site = await startBlog();
    const old = '[a](https://old.example/) [b](/topics)';
    const body = `${old} [c](https://bank.example@evil.example/x) [d](//short.example) [e](https://old.example/?secret)`;
    const { newLinks } = await concernsOf(site, await site.edit(await site.published({ body: old }), { body }));
    expect(newLinks.map(({ host }) => host)).toEqual(['evil.example', 'short.example', 'old.example']);
  });

  test('comments, and only those images that are not public yet', async () => {
    const site = await startBlog();
    const upload = async () => site.call('upload_image', { alt: '', data_base64: await smallPng() });
    const [shown, fresh] = [await upload(), await upload()];
    const live = await site.published({ body: shown.markdown });
    const next = await site.edit(live, { body: `${shown.markdown} ${fresh.markdown} <!-- 社外秘 -->` });
    const { newlyPublic, comments } = await concernsOf(site, next);
    expect(newlyPublic).toEqual([new URL(fresh.url).pathname]);
    expect(comments).toEqual([expect.stringContaining('社外秘')]);
  });
});

onEachDatabase((database) => {
  test('a reviewer fixes a typo and approves, and the agent is told of the fix', async () => {
    const { draft, ask, signIn, reader, call } = await startBlog({ database });
    const { review_url, approval_id } = await ask(await draft({ body: '認正します\r\n', topics: ['Go'] }));
    await (await signIn()).post(`${review_url}/fix`, { title: 'Hello', summary: '', body: '認証します\r\n' });
    expect(await reader.text('/articles/hello')).toContain('認証します');
    expect(await call('get_approval', { approval_id })).toMatchObject({ state: 'approved', fixed_revision: 2 });
    expect(await call('get_article', { id: 1 })).toMatchObject({
      body: '認証します\r\n',
      topics: ['Go'],
      live_revision: 2,
    });
  });

  test("a fix carries none of an agent's later text, and comes back when it is refused", async () => {
    const { draft, ask, edit, signIn, reader } = await startBlog({ database });
    const article = await draft();
    const { review_url } = await ask(article);
    await edit(article, { topics: ['unseen'] });
    const response = await (await signIn()).post(`${review_url}/fix`, { title: 'Hello', body: 'My fix' });
    expect(response.status).toBe(409);
    expect(await response.text()).toContain('My fix</textarea>');
    expect(await reader.status('/articles/hello')).toBe(404);
  });

  test('a preview link shows one revision and its images until it is revoked, or for 30 days', async () => {
    const { draft, edit, signIn, reader, call } = await startBlog({ database });
    const upload = async () => call('upload_image', { alt: '', data_base64: await smallPng() });
    const [own, other] = [await upload(), await upload()];
    const article = await draft({ body: `Shared <!-- private --> ${own.markdown}` });
    const admin = await signIn();
    const share = async () =>
      /\/previews\/[\w-]+/.exec(await (await admin.post('/admin/articles/1/revisions/1/links')).text())[0];
    const [first, second] = [await share(), await share()];
    await edit(article, { body: `Later ${other.markdown}` });

    const html = await reader.text(first);
    expect(html).toContain('Shared');
    expect(html).not.toMatch(/Later|private/);
    expect(await reader.status(/<img src="(\/previews[^"]+)/.exec(html)[1])).toBe(200);
    expect(await reader.status(first + new URL(other.url).pathname)).toBe(404);
    await admin.post('/admin/articles/1/revisions/1/links/1/revoke');
    expect([await reader.status(first), await reader.status(second)]).toEqual([404, 200]);
    setClock(Date.now() + 31 * DAY);
    expect(await reader.status(second)).toBe(404);
  });

  test('the webhook gets each request once, with its title escaped, and again after a failure', async () => {
    const received = [];
    const { origin } = await serveOnLoopback(async (request, response) => {
      received.push(JSON.parse(Buffer.concat(await request.toArray())).text);
      response.writeHead(received.length === 1 ? 500 : 200).end();
    });
    const { draft, ask, logLines } = await startBlog({ database, webhook: new URL(`${origin}/T0/secret-path`) });
    const article = await draft({ title: '<!channel> & <https://evil.example|x>' });
    const { review_url } = await ask(article);
    await expect.poll(() => logLines.join()).toContain('webhook not delivered');
    await ask(article);
    setClock(Date.now() + 61_000);
    await expect.poll(() => received.length).toBe(2);
    setClock(Date.now() + DAY);
    await ask(await draft({ title: 'Last' }));
    await expect.poll(() => received.at(-1)).toContain('Last');

    const text = `Editor (laptop) asks to publish <${review_url}|&lt;!channel&gt; &amp; &lt;https://evil.example|x&gt;>`;
    expect(received.slice(0, -1)).toEqual([text, text]);
    expect(logLines.join()).not.toContain('secret-path');
  });
});
