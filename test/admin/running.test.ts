import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { instantIn } from '../../src/base/time.ts';
import { MESSAGES } from '../../src/web/japanese/messages.ts';
import { PHRASES } from '../../src/web/japanese/phrases.ts';
import { DAY, EMAIL, PASSWORD, setClock, smallPng, startBlog } from '../support/blog.ts';
import { visitor } from '../support/http.ts';
import { onEachDatabase } from '../support/needs.ts';

onEachDatabase((database) => {
  test('an invitation makes one admin, with the invited email, within 7 days', async () => {
    const { signIn, origin } = await startBlog({ database });
    const admin = await signIn();
    const invite = async (email) =>
      /\/admin\/join\?code=[\w-]+/.exec(await (await admin.post('/admin/admins', { email })).text())[0];
    const join = async (link) =>
      (await visitor(origin).post(link, { email: 'other@example.com', password: PASSWORD })).status;
    const [link, withdrawn, late] = [
      await invite('New@example.com'),
      await invite('b@example.com'),
      await invite('c@example.com'),
    ];
    await admin.post('/admin/admins/uninvite', { email: 'b@example.com' });

    expect([await join(link), await join(link), await join(withdrawn)]).toEqual([303, 403, 403]);
    expect(await (await signIn('new@example.com')).text('/admin/admins')).not.toContain('other@');
    setClock(Date.now() + 8 * DAY);
    expect(await join(late)).toBe(403);
  });

  test('changing a password takes the old one, and signs other browsers out', async () => {
    const { signIn, origin } = await startBlog({ database });
    const [here, elsewhere] = [await signIn(), await signIn()];
    const password = 'a whole new password';
    expect((await here.post('/admin/account/password', { current: 'wrong', password })).status).toBe(403);
    await here.post('/admin/account/password', { current: PASSWORD, password });
    expect([await here.status('/admin'), await elsewhere.status('/admin')]).toEqual([200, 303]);
    expect((await visitor(origin).post('/admin/sign-in', { email: EMAIL, password })).status).toBe(303);
  });

  test('an image can be deleted only if no revision shows it', async () => {
    const { signIn, call, draft, edit } = await startBlog({ database });
    const upload = async () =>
      new URL((await call('upload_image', { alt: '', data_base64: await smallPng() })).url).pathname;
    const [used, unused] = [await upload(), await upload()];
    await edit(await draft({ cover_image: used }), { cover_image: null });
    const admin = await signIn();
    expect((await admin.post(`/admin${used}/delete`)).status).toBe(409);
    await admin.post(`/admin${unused}/delete`);
    expect([await admin.status(used), await admin.status(unused)]).toEqual([200, 404]);
    expect(await admin.text('/admin/images')).toContain(used);
  });

  test('renaming a topic merges it in a new revision, and publishes nothing', async () => {
    const { signIn, call, published, reader } = await startBlog({ database });
    await published({ topics: ['golang', 'Go', '設計'] });
    await (await signIn()).post('/admin/topics/rename', { from: 'golang', to: 'Go' });
    expect(await call('get_article', { id: 1 })).toMatchObject({
      topics: ['Go', '設計'],
      revision: 2,
      live_revision: 1,
    });
    expect(await reader.status('/topics/golang')).toBe(200);
  });

  test('the audit log filters by actor, token, action and article', async () => {
    const { signIn, published, secondAgent } = await startBlog({ database });
    await published();
    await (await secondAgent()).call('create_article', { title: 'b', body: '' });
    const admin = await signIn();
    const actions = async (query) =>
      [...(await admin.text(`/admin/audit?${query}`)).matchAll(/row-title">(\w+)/g)].map(([, word]) => word);
    expect(await actions('actor=person')).toEqual(['Published', 'Approved']);
    expect(await actions('token=2')).toEqual(['Created']);
    expect(await actions('action=article.create')).toEqual(['Created', 'Created']);
    expect(await actions('article=1&actor=agent')).toEqual(['Asked', 'Created']);
  });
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

test.each([
  ['Asia/Tokyo', '2027-01-05T09:00', '2027-01-05T00:00:00.000Z'],
  ['America/New_York', '2027-03-14T03:30', '2027-03-14T07:30:00.000Z'],
  ['America/New_York', '2027-03-14T02:30', undefined],
  ['UTC', '2027-02-30T00:00', undefined],
])('in %s, %s is %s', (zone, local, instant) => {
  expect(instantIn(zone, local)).toBe(instant);
});

test("the admin site and its refusals are in the browser's language", async () => {
  const { signIn, origin, draft } = await startBlog();
  await draft({ body: '<div>\n\n<span>' });
  const admin = await signIn();
  const pageIn = async (language, path) =>
    (await admin.request(path, { headers: { 'accept-language': language } })).text();
  expect(await pageIn('fr, en;q=0.5, ja-JP;q=0.8', '/admin')).toMatch(/<html lang="ja">.*新しい記事/s);
  expect(await pageIn('en-GB, ja;q=0.8', '/admin')).toMatch(/<html lang="en">.*New article/s);
  expect(await pageIn('ja', '/admin/articles/1/revisions/1')).toMatch(
    /HTML はテキストとして表示されます.*（1行目）、.*（3行目）。/,
  );
  const refused = await admin.post('/admin/articles/new', { title: ' ' }, { origin, 'accept-language': 'ja' });
  expect(await refused.text()).toContain('タイトルを入力してください。');
});

test('each translation is of something that the source still says, and keeps its values', () => {
  const source = readdirSync('src', { recursive: true })
    .filter((name) => /\.tsx?$/.test(name) && !name.includes('japanese'))
    .map((name) => readFileSync(`src/${name}`, 'utf8').replaceAll('\\\\', '\\'))
    .join();
  const fragments = Object.keys({ ...PHRASES, ...MESSAGES }).flatMap((english) => english.split(/\{\w+\}/));
  expect(fragments.filter((text) => !source.includes(text.replace(/^[\s.:;]+|[\s.:;]+$/g, '')))).toEqual([]);
  const valuesOf = (text) => text.match(/\{\w+\}/g)?.toSorted();
  for (const [english, japanese] of Object.entries(PHRASES)) expect(valuesOf(japanese)).toEqual(valuesOf(english));
});
