import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareTexts } from '../../../src/base/difference.ts';
import { smallPng, startBlog } from '../../support/blog.ts';
import { onEachDatabase } from '../../support/needs.ts';

const marked = (html, tag) => [...html.matchAll(new RegExp(`<${tag}>(.*?)</${tag}>`, 'gs'))].map(([, text]) => text);

describe('the review page', () => {
  test('marks the one character that changed in a long line', async () => {
    const { published, edit, ask, signIn } = await startBlog();
    const line = (feeling) =>
      `${'とても長い文が続きます。'.repeat(40)}本当に${feeling}しい${'まだ続きます。'.repeat(40)}`;
    const { review_url } = await ask(await edit(await published({ body: line('嬉') }), { body: line('嫌') }));
    const html = await (await signIn()).text(review_url);
    expect([marked(html, 'del'), marked(html, 'ins')]).toEqual([['嬉'], ['嫌']]);
    expect(html).toContain('Title, Slug, Summary, Topics, Cover image</dd>');
  });

  test.each([
    ['葛', '葛\u{E0100}'],
    ['か', 'か\u3099'],
    ['👍', '👍🏽'],
  ])('marks all of %s when only its mark changes', (before, after) => {
    const changed = compareTexts(`あ${before}い`, `あ${after}い`).flatMap(({ pieces }) =>
      pieces.filter(({ isChanged }) => isChanged),
    );
    expect(changed.map(({ text }) => text)).toEqual([before, after]);
  });

  test('shows the scheduled revision that unpublishing would withdraw, and not a later draft', async () => {
    const { draft, edit, ask, approve, signIn, call } = await startBlog();
    const article = await draft();
    await approve(await ask(article, '2999-01-01T00:00:00Z'));
    await edit(article, { body: 'Scrap.' });
    const { review_url } = await call('unpublish_article', { id: 1 });
    expect(await (await signIn()).text(review_url)).toContain('First words.');
  });

  test('leads from a decision that came too late to the newer request', async () => {
    const { draft, edit, ask, signIn } = await startBlog();
    const article = await draft();
    const first = await ask(article);
    const { approval_id } = await ask(await edit(article, { body: 'Later.' }));
    const response = await (await signIn()).post(`${first.review_url}/approve`);
    expect(response.status).toBe(409);
    expect(await response.text()).toContain(`${approval_id}">Review the latest request`);
  });

  test('shows what changed in every field since the live revision, invisible characters too', async () => {
    const { published, edit, ask, signIn, call } = await startBlog();
    const { url } = await call('upload_image', { alt: '', data_base64: await smallPng() });
    const second = await edit(await published(), { title: 'Bye', slug: 'bye', summary: 'Short', topics: ['Go'] });
    const { review_url } = await ask(await edit(second, { cover_image: url, body: 'First\u200B words.' }));
    const html = await (await signIn()).text(review_url);
    expect(marked(html, 'ins')).toEqual(['Bye', 'bye', 'Short', 'Go', new URL(url).pathname, '&lt;U+200B&gt;']);
    expect(html).toContain('<li>U+200B: Body line 1</li>');
  });

  test('previews the same markup that readers then get', async () => {
    const { draft, ask, signIn, reader } = await startBlog();
    const article = await draft({ body: '## 見出し\n\n```js\nlet a\n```', summary: '要約', topics: ['Go'] });
    const { review_url } = await ask(article);
    const admin = await signIn();
    const articleIn = (html) => /<article.*<\/article>/s.exec(html)[0].replace(/<time.*?<\/time>/, '');
    const preview = articleIn(await admin.text(review_url));
    await admin.post(`${review_url}/approve`);
    expect(articleIn(await reader.text(article.url))).toBe(preview);
  });

  test('loads no image from another host, even an allowed one, and says that readers will see it', async () => {
    const { draft, ask, signIn } = await startBlog();
    const admin = await signIn();
    await admin.post('/admin/settings/image-hosts/allow', { host: 'pictures.example' });
    const url = 'https://pictures.example/a.png';
    const html = await admin.text((await ask(await draft({ body: `![a](${url})`, cover_image: url }))).review_url);
    expect(html).not.toContain(`src="${url}"`);
    expect(html).toContain('<strong>pictures.example</strong> (readers will load it)');
  });

  test('a difference shows all of both texts but the unchanged lines that it counts', () => {
    const text = fc
      .array(fc.constantFrom('a', 'b c', '認証', '', '𠮷'), { maxLength: 25, size: 'max' })
      .map((lines) => lines.join('\n'));
    const property = fc.property(text, text, (before, after) => {
      const blocks = compareTexts(before, after);
      const patternWithout = (other) =>
        blocks
          .filter(({ kind }) => kind !== other)
          .map((block) => block.pieces?.map((piece) => piece.text).join('') ?? `(?:.*\n|.+$){${block.lines}}`)
          .join('');
      expect(before).toMatch(new RegExp(`^${patternWithout('added')}$`, 'u'));
      expect(after).toMatch(new RegExp(`^${patternWithout('removed')}$`, 'u'));
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });
});

describe('the editor', () => {
  const form = { title: 'Hello', slug: 'hello', base_revision: '1' };

  test('a save after an agent has edited is a conflict that keeps both texts', async () => {
    const { draft, edit, signIn, call } = await startBlog();
    const admin = await signIn();
    await edit(await draft(), { body: 'Agentwords' });
    const conflict = await admin.post('/admin/articles/1', { ...form, body: 'Mywords' });
    const html = await conflict.text();
    expect(conflict.status).toBe(409);
    expect(marked(html, 'ins')).toContain('Agentwords');
    expect(html).toContain('Mywords</textarea>');
    expect(html).toContain('name="base_revision" value="2"');

    await admin.post('/admin/articles/1', { ...form, base_revision: '2', body: 'Mywords' });
    expect((await call('get_article', { id: 1, revision: 2 })).body).toBe('Agentwords');
    expect((await call('get_article', { id: 1, revision: 3 })).body).toBe('Mywords');
  });

  test('a refused save gives the typed text back', async () => {
    const admin = await (await startBlog()).signIn();
    const response = await admin.post('/admin/articles/new', { title: 'a', slug: 'Not OK', body: '大事な文章' });
    expect(response.status).toBe(400);
    expect(await response.text()).toMatch(/lowercase ASCII.*大事な文章<\/textarea>/s);
  });

  test.each([
    ['a\nb\n', 'a\r\nc\r\n', 'a\nc\n'],
    ['a\r\nb\r\n', 'a\r\nc\r\n', 'a\r\nc\r\n'],
    ['a\r\nb\n', 'a\r\nb\r\n', 'a\r\nb\n'],
  ])('the line endings of %j survive a browser', async (body, sent, stored) => {
    const { draft, signIn, call } = await startBlog();
    await draft({ body });
    await (await signIn()).post('/admin/articles/1', { ...form, topics: 'Go、 認証,', body: sent });
    expect(await call('get_article', { id: 1 })).toMatchObject({ body: stored, topics: ['Go', '認証'] });
  });

  test('publishing takes the revision that was shown, and only against the live one that was shown', async () => {
    const { draft, edit, signIn, reader } = await startBlog();
    const admin = await signIn();
    await edit(await draft(), { body: 'Unseen.' });
    await admin.post('/admin/articles/1/revisions/1/publish', { live_revision: '' });
    expect(await reader.text('/articles/hello')).toContain('First words.');
    expect((await admin.post('/admin/articles/1/revisions/2/publish', { live_revision: '' })).status).toBe(409);
    expect(marked(await admin.text('/admin/articles/1/revisions/2'), 'ins')).toEqual(['Unseen']);
    await admin.post('/admin/articles/1/unpublish');
    expect(await reader.status('/articles/hello')).toBe(404);
  });

  test('a person can cancel a schedule and leave the live revision', async () => {
    const { published, edit, ask, approve, signIn, call } = await startBlog();
    await approve(await ask(await edit(await published(), { body: 'two' }), '2999-01-01T00:00:00Z'));
    await (await signIn()).post('/admin/articles/1/unschedule');
    const article = await call('get_article', { id: 1 });
    expect([article.live_revision, article.scheduled_revision]).toEqual([1, undefined]);
  });

  test.each([
    ['draft', 'superseded'],
    ['published', 'pending'],
  ])('cancelling the schedule of a %s article leaves a request to unpublish %s', async (start, state) => {
    const blog = await startBlog();
    const { edit, ask, approve, signIn, call, stateOf } = blog;
    await approve(await ask(await edit(await blog[start](), { body: 'two' }), '2999-01-01T00:00:00Z'));
    const request = await call('unpublish_article', { id: 1 });
    await (await signIn()).post('/admin/articles/1/unschedule');
    expect(await stateOf(request)).toBe(state);
  });
});

onEachDatabase((database) => {
  test('the trash restores as a draft, and erases only what was shown and is still in it', async () => {
    const { published, draft, signIn, call, refusal, reader } = await startBlog({ database });
    const admin = await signIn();
    for (const id of [1, 2, 3]) {
      await published({ slug: `s${id}`, topics: ['Go'] });
      await admin.post(`/admin/trash/${id}`);
    }
    expect(await admin.text('/admin/trash')).toContain('name="id" value="3"');
    await admin.post('/admin/trash/1/restore');
    expect(await reader.status('/articles/s1')).toBe(404);
    await admin.post('/admin/trash/empty', 'id=1&id=3');

    expect((await call('get_article', { id: 1 })).status).toBe('draft');
    expect((await call('get_article', { id: 2 })).status).toBe('trashed');
    expect(await refusal('get_article', { id: 3 })).toContain('no article 3');
    expect((await draft()).id).toBe(4);
    for (const path of ['/admin/approvals', '/admin/articles/2', '/admin/articles?q=first&status=draft']) {
      expect(await admin.status(path)).toBe(200);
    }
  });
});
