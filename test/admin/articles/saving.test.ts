import { expect, test } from 'vitest';
import { smallPng, startBlog } from '../../support/blog.ts';
import { fieldsOf } from '../../support/forms.ts';
import { onEachDatabase } from '../../support/needs.ts';

const EDITOR = '/admin/articles/1';

/** A draft, and its form as a person opened it. */
async function editing(content, options) {
  const site = await startBlog(options);
  const article = await site.draft(content);
  const admin = await site.signIn();
  return {
    ...site,
    article,
    admin,
    form: fieldsOf(await admin.text(EDITOR)),
    newest: () => site.call('get_article', { id: 1 }),
  };
}

onEachDatabase((database) => {
  test("a person's body and an app's title are both saved, and the page says whose changes came in", async () => {
    const { admin, form, edit, article, newest } = await editing({}, { database });
    await edit(article, { title: 'Better', topics: ['Go'] });
    const saved = await admin.post(EDITOR, { ...form, body: 'My words.', topics: '設計' });
    expect(await newest()).toMatchObject({ revision: 3, title: 'Better', body: 'My words.', topics: ['設計', 'Go'] });
    const page = (await admin.text(saved.headers.get('location'))).replace(/<[^>]+>/g, '');
    expect(page).toContain('saved meanwhile:Revision 2 · Editor through the token “laptop” · editor@example.com');
  });

  test('saves of different lines that arrive together are all kept', async () => {
    const { admin, form, newest } = await editing({ body: 'a\r\nb\r\nc\r\n' }, { database });
    await Promise.all(['A\nb\nc\n', 'a\nB\nc\n', 'a\nb\nC\n'].map((body) => admin.post(EDITOR, { ...form, body })));
    expect(await newest()).toMatchObject({ revision: 4, body: 'A\r\nB\r\nC\r\n' });
  });

  test('the scheduled filter finds a published article with a scheduled update', async () => {
    const { published, draft, edit, ask, approve, call, signIn } = await startBlog({ database });
    await approve(await ask(await edit(await published({ slug: 'a' }), { body: 'two' }), '2999-01-01T00:00:00Z'));
    await approve(await ask(await draft({ slug: 'b' }), '2998-01-01T00:00:00Z'));
    await published({ slug: 'c' });
    expect((await call('list_articles', { status: 'scheduled' })).articles).toMatchObject([
      { id: 2, status: 'scheduled' },
      { id: 1, status: 'published', scheduled_revision: 2 },
    ]);
    expect((await call('list_articles', { status: 'scheduled', query: 'two' })).articles).toMatchObject([{ id: 1 }]);
    expect(await (await signIn()).text('/admin/articles?status=scheduled')).toMatch(
      /Revision 2 goes live on .*2999-01-01/,
    );
  });
});

test('only overlaps are asked about, and the answers hold though the text is edited and a third save comes', async () => {
  const { admin, form, edit, article, newest } = await editing({ body: 'a\nb\nc\nd\ne\nf' });
  const second = await edit(article, { title: 'Theirs', summary: 'Short', body: 'a1\nb\nc1\nd1\ne\nf' });
  const asked = await admin.post(EDITOR, { ...form, title: 'Mine', body: 'a2\nb2\nc\nd2\ne\nf' });
  const html = await asked.text();
  expect(asked.status).toBe(409);
  expect([...html.matchAll(/<ins>(.*?)<\/ins>/g)].map(([, text]) => text)).toEqual(['Theirs', 'a1', 'd1']);
  const answer = fieldsOf(html);
  expect(answer).toMatchObject({ title: 'Mine', summary: 'Short', body: 'a2\nb2\nc1\nd2\ne\nf' });

  await edit(second, { body: 'a1\nb\nc1\nd1\ne\nf3' });
  const [title, , lineD] = Object.keys(answer).filter((name) => name.startsWith('overlap-'));
  await admin.post(EDITOR, { ...answer, [title]: 'theirs', [lineD]: 'theirs', body: `top\n${answer.body}` });
  expect(await newest()).toMatchObject({ title: 'Theirs', summary: 'Short', body: 'top\na2\nb2\nc1\nd1\ne\nf3' });
});

test('a refused save keeps its base, so that the next one still merges', async () => {
  const { admin, form, edit, article, newest } = await editing();
  await edit(article, { title: 'Better' });
  const refused = await admin.post(EDITOR, { ...form, slug: 'Not OK', body: 'Mine' });
  await admin.post(EDITOR, { ...fieldsOf(await refused.text()), slug: 'ok' });
  expect(await newest()).toMatchObject({ title: 'Better', slug: 'ok', body: 'Mine' });
});

test.each([
  ['trashed', ['/admin/trash/1'], 409],
  ['erased', ['/admin/trash/1', '/admin/trash/empty'], 404],
])('text for an article that was %s comes back, and is saved as a new one', async (_, steps, status) => {
  const { admin, form, call } = await editing();
  for (const path of steps) await admin.post(path, { id: 1 });
  const response = await admin.post(EDITOR, { ...form, body: '大事な文章' });
  const html = await response.text();
  expect(response.status).toBe(status);
  expect(html).toMatch(/action="\/admin\/articles\/new".*Save as a new article/s);
  await admin.post('/admin/articles/new', fieldsOf(html));
  expect(await call('get_article', { id: 2 })).toMatchObject({ title: 'Hello', body: '大事な文章' });
});

test.each([
  ['what "Copy Markdown" gives', (path) => ({ cover_image: ` ![a \\[b\\] (c)](${path}) ` })],
  ["the picker's choice", (path) => ({ cover_image: 'https://old.example/a.png', cover_choice: path })],
])('the cover is taken from %s', async (_, fields) => {
  const { admin, form, call, newest } = await editing();
  const { pathname } = new URL((await call('upload_image', { alt: '', data_base64: await smallPng() })).url);
  await admin.post(EDITOR, { ...form, ...fields(pathname) });
  expect((await newest()).cover_image).toContain(pathname);
});

test('restoring an old revision adds a new one', async () => {
  const { signIn, call, draft, edit } = await startBlog();
  await edit(await draft(), { title: 'Worse', body: 'worse', summary: 'added' });
  await (await signIn()).post('/admin/articles/1/revisions/1/restore', { base_revision: 2 });
  expect(await call('get_article', { id: 1 })).toMatchObject({
    revision: 3,
    title: 'Hello',
    body: 'First words.',
    summary: '',
  });
});
