import { expect, test } from 'vitest';
import { ENGLISH } from '../../src/base/messages/english.ts';
import { MESSAGES } from '../../src/web/japanese/messages.ts';
import { PHRASES } from '../../src/web/japanese/phrases.ts';
import { startBlog } from '../support/blog.ts';
import { typeErrorsIn } from '../support/type-check.ts';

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

test.each([
  ['ja', 'トークン 99 はありません。'],
  ['en', 'There is no token 99.'],
])('a refusal is put into words, with its arguments, where it is shown (%s)', async (language, words) => {
  const { signIn, origin } = await startBlog();
  const refused = await (await signIn()).post('/admin/tokens/99/revoke', {}, { origin, 'accept-language': language });
  expect(await refused.text()).toContain(words);
});

test("a person's text is never translated, even where it reads like a message", async () => {
  const { signIn, origin } = await startBlog();
  const fields = { title: 'a', slug: 'x on line 3 {slug}' };
  const refused = await (await signIn()).post('/admin/articles/new', fields, { origin, 'accept-language': 'ja' });
  expect(await refused.text()).toContain('スラッグ &quot;x on line 3 {slug}&quot; は使えません');
});

test('a refusal that a worker thread raised is translated too', async () => {
  const { signIn, origin } = await startBlog();
  const fields = { title: 'a', body: '*a* '.repeat(240_000) };
  const refused = await (await signIn()).post('/admin/articles/new', fields, { origin, 'accept-language': 'ja' });
  expect(await refused.text()).toContain('本文の Markdown の要素が');
});

test('each translation has the placeholders of its English', () => {
  const placeholdersOf = (text) => [...new Set(text.match(/\{\w+\}/g))].sort();
  const pairs = [...Object.entries(PHRASES), ...Object.entries(ENGLISH).map(([key, text]) => [text, MESSAGES[key]])];
  for (const [english, japanese] of pairs) expect(placeholdersOf(japanese), english).toEqual(placeholdersOf(english));
});

test('no two files translate the same English, since one would silently win', () => {
  const files = Object.values(import.meta.glob('../../src/web/japanese/phrases/*.ts', { eager: true }));
  const english = files.flatMap(Object.values).flatMap(Object.keys);
  expect(english.toSorted()).toEqual(Object.keys(PHRASES).toSorted());
});

test.each([
  [
    'a translation without a key',
    "const { 'token.missing': _, ...rest } = MESSAGES; const ja: Translation = rest;",
    'token.missing',
  ],
  ['a refusal in finished English', "new Refusal('There is no token 99.', {});", 'There is no token 99.'],
  ['a refusal without its argument', "new Refusal('token.missing', {});", "'id'"],
])('%s does not compile', (_, statement, named) => {
  const errors = typeErrorsIn(`
    import type { Translation } from '@/base/message.ts';
    import { Refusal } from '@/base/refusal.ts';
    import { MESSAGES } from '@/web/japanese/messages.ts';
    ${statement}`);
  expect(errors.match(/error TS/g)).toHaveLength(1);
  expect(errors).toContain(named);
});
