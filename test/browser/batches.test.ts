import { expect, test } from 'vitest';
import { startBlog } from '../support/blog.ts';
import { press, seriousFindings, signedIn } from '../support/browser.ts';

test('a word is renamed in many articles with one review, and the odd one is left out', async () => {
  const site = await startBlog();
  const { call, published, reader } = site;
  const body = 'Webサーバを立てます。\n\nサーバ名は自由です。\n\nこの設定は安全です。\n';
  for (const id of [1, 2, 3, 4]) await published({ title: `記事${id}`, slug: `a${id}`, body });
  const { articles } = await call('replace_text', { old_text: 'サーバ', new_text: 'サーバー', on: 'live' });
  const edits = [{ old_text: '安全', new_text: '危険' }];
  const odd = await call('update_article', { id: 3, base_revision: 2, edits });
  const request = await call('publish_articles', { articles: [...articles.filter(({ id }) => id !== 3), odd] });

  const { page, complaints } = await signedIn(site, `/admin/approvals/${request.approval_id}`, { locale: 'ja' });
  await page.getByRole('heading', { name: /^サーバ → サーバー\s*（4記事、8か所）$/ }).waitFor();
  expect(await page.locator('#To-read ins:visible').allTextContents()).toEqual(['危険']);
  expect(await page.locator('#Repeated li:visible').count()).toBe(3);
  expect(await page.locator('#Repeated').textContent()).toContain('複合語も含みます：Webサーバー ×4');
  await page.getByText('すべての箇所を表示').click();
  expect(await page.locator('#Repeated details li:visible').count()).toBe(8);
  expect(await seriousFindings(page)).toEqual([]);

  const reminder = page.getByText('除外する記事の数：');
  expect(await reminder.isVisible()).toBe(false);
  await page.getByLabel('除外: 記事1').check();
  await page.getByLabel('除外: 記事3').check();
  await page.getByLabel('除外: 記事1').uncheck();
  await page.reload();
  expect(await page.locator('[name=leave_out]:checked').evaluateAll((all) => all.map(({ value }) => value))).toEqual([
    '3',
  ]);
  expect(await reminder.isVisible()).toBe(true);
  await press(page, '承認する');
  await page.getByRole('heading', { name: '除外：1記事' }).waitFor();

  for (const id of [1, 2, 4]) expect(await reader.text(`/articles/a${id}`)).toContain('Webサーバーを立てます');
  expect(await reader.text('/articles/a3')).toMatch(/Webサーバを立てます.*安全/s);
  expect(complaints).toEqual([]);
});
