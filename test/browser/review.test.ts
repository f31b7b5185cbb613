import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { startBlog } from '../support/blog.ts';
import { launch, seriousFindings, signedIn, submitCredentials } from '../support/browser.ts';
import { describeWith } from '../support/needs.ts';

async function openRequest(options) {
  const site = await startBlog();
  const article = await site.draft();
  const request = await site.ask(article);
  const { newPage, complaints } = await launch();
  const page = await newPage(options);
  await page.goto(request.review_url);
  await submitCredentials(page, 'Sign in');
  await page.getByText('Fix a typo').click();
  await page.getByLabel('Title').fill('認証のしく');
  await page.getByLabel('Note').fill('一行目\n二行目');
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const typed = () => Promise.all([page.getByLabel('Title').inputValue(), page.getByLabel('Note').inputValue()]);
  return { ...site, article, request, page, complaints, press, typed };
}

const TYPED = ['認証のしく', '一行目\n二行目'];

describeWith('chromium', 'deciding in a browser', () => {
  test.each([true, false])('Enter in a fix decides nothing (scripts: %s)', async (javaScriptEnabled) => {
    const { page, press, call, request } = await openRequest({ javaScriptEnabled });
    for (const label of ['Title', 'Summary']) await page.getByLabel(label).press('Enter');
    await page.getByLabel('Title').fill('認証のしくみ');
    await press('Approve with my fix');
    await page.getByText('Approved by').waitFor();
    expect((await call('get_article', { id: 1 })).title).toBe('認証のしくみ');
    expect((await call('get_approval', { approval_id: request.approval_id })).note).toBe(TYPED[1]);
  });

  test('the note and the fix survive an ended sign-in, and Reject hands both on', async () => {
    const { page, press, typed, blog, call, request, complaints } = await openRequest();
    await sql`delete from session`.execute(blog.db);
    await press('Reject');
    await submitCredentials(page, 'Sign in');
    await expect.poll(typed).toEqual(TYPED);
    expect(await seriousFindings(page)).toEqual([]);

    await press('Reject');
    await page.getByText('Rejected by').waitFor();
    expect(await page.getByText('was not sent').isVisible()).toBe(false);
    expect(await call('get_approval', { approval_id: request.approval_id })).toMatchObject({ note: TYPED[1] });
    expect(await call('get_article', { id: 1 })).toMatchObject({ title: TYPED[0], status: 'draft' });
    expect(complaints).toEqual([]);
  });

  test('they come back when the request has ended meanwhile, also after opening its page again', async () => {
    const { page, press, typed, edit, article, request } = await openRequest();
    await edit(article, { body: 'Newer.' });
    await press('Reject');
    await page.getByText('was not sent').waitFor();
    expect(await typed()).toEqual(TYPED);
    await page.goto(request.review_url);
    await page.getByText('was not sent').waitFor();
    expect(await typed()).toEqual(TYPED);
  });
});

describeWith('chromium', "the public site's styles", () => {
  test('reach the preview of a review page, and nothing around it', async () => {
    const site = await startBlog();
    const request = await site.ask(await site.edit(await site.published(), { body: 'Other words.' }));
    const publicStyles = await site.reader.text('/assets/site.css');
    const { page } = await signedIn(site, '/admin');
    // Wherever the public styles are sent, they now hide all that they can.
    await page.route('**/assets/*.css*', async (route) => {
      const response = await route.fetch();
      const hiding = `${publicStyles} :scope ~ *, :has(> :scope), *, ins, del { display: none !important }`;
      await route.fulfill({ response, body: (await response.text()).replace(publicStyles, () => hiding) });
    });
    await page.goto(request.review_url);
    expect(await page.locator('.preview .prose').isVisible(), 'the preview').toBe(false);
    for (const part of ['.diff ins', '.diff del', '.concerns', '.decision'])
      expect(await page.locator(part).isVisible(), part).toBe(true);
  });
});
