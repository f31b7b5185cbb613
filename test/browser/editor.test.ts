import { expect, test } from 'vitest';
import { picture, smallPng, startBlog } from '../support/blog.ts';
import { bodyOf, press, seriousFindings, signedIn } from '../support/browser.ts';
import { describeWith } from '../support/needs.ts';

const LAPTOP = { viewport: { width: 1280, height: 800 } };
const LONG_BODY = Array.from({ length: 80 }, (_, index) => `line ${index}`).join('\n');

async function editing(content, options) {
  const site = await startBlog();
  const article = await site.draft(content);
  const { page, complaints } = await signedIn(site, '/admin/articles/1', { ...LAPTOP, ...options });
  if (options?.javaScriptEnabled !== false) await page.locator('.live-preview p').first().waitFor();
  return { site, article, page, complaints, newest: () => site.call('get_article', { id: 1 }) };
}

async function saveByKey(page) {
  await page.keyboard.press('Control+s');
  await page.locator('.save-bar').getByText('Saved.', { exact: true }).waitFor();
}

/** Whether a person can see the element's middle, and nothing lies over it. */
const isUncovered = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

describeWith('chromium', 'the editor in Chromium', () => {
  test('Ctrl+S keeps the scroll, the cursor and undo, and takes in what an app saved', async () => {
    const { site, article, page, complaints, newest } = await editing({ body: LONG_BODY });
    await bodyOf(page).press('Control+End');
    await page.keyboard.type(' one');
    await page.evaluate(() => scrollTo(0, 150));
    await site.edit(article, { title: 'Better', body: `theirs\n${LONG_BODY}` });
    await saveByKey(page);
    expect(await page.evaluate(() => scrollY)).toBe(150);
    await page.getByText('Revision 2 · Editor through the token “laptop”').waitFor();
    await page.getByRole('link', { name: 'Review and publish revision 3' }).waitFor();
    expect(await page.getByLabel('Title').inputValue()).toBe('Better');
    expect(await page.evaluate(() => localStorage.length)).toBe(0);

    await page.keyboard.press('Control+z');
    await page.keyboard.type(' two');
    await saveByKey(page);
    expect(await newest()).toMatchObject({ revision: 4, title: 'Better', body: `theirs\n${LONG_BODY} two` });
    expect(complaints).toEqual([]);
  });

  test('what is typed while Ctrl+S is under way stays, on a new article too', async () => {
    const site = await startBlog();
    const { page } = await signedIn(site, '/admin/articles/new');
    await page.getByLabel('Title').fill('New');
    await bodyOf(page).fill('Sent');
    await page.route('**/articles/new', (route) => page.keyboard.insertText(' later').then(() => route.continue()), {
      times: 1,
    });
    await saveByKey(page);
    expect(await site.call('get_article', { id: 1 })).toMatchObject({ body: 'Sent', slug: 'new' });
    await page.reload();
    await page.locator('.live-preview').getByText('Sent later').waitFor();
    await saveByKey(page);
    expect((await site.call('list_articles')).articles).toMatchObject([{ id: 1, revision: 2 }]);
  });

  test('the save bar covers neither the line being typed nor a message', async () => {
    const { page } = await editing({ body: LONG_BODY }, { viewport: { width: 1280, height: 600 } });
    await page.getByLabel('Slug').fill('Not OK');
    await page.evaluate(() => scrollTo(0, 0));
    await bodyOf(page).press('Control+End');
    await page.keyboard.type('\n<div>');
    const warning = page.getByText('HTML shows as text');
    await expect.poll(() => isUncovered(warning)).toBe(true);
    await page.keyboard.press('Control+s');
    await expect.poll(() => isUncovered(page.locator('.save-bar').getByText('lowercase ASCII'))).toBe(true);
    expect(await page.getByLabel('Slug').getAttribute('aria-invalid')).toBe('true');
    await expect.poll(() => isUncovered(page.locator('.cm-line').last())).toBe(true);
  });

  test('leaving the page that asks about an overlap drops neither side', async () => {
    const { site, article, page, newest } = await editing({ body: 'a\nb' });
    await bodyOf(page).fill('mine\nb');
    await site.edit(article, { title: 'Better', body: 'theirs\nb\nmore' });
    await page.keyboard.press('Control+s');
    await page.getByLabel('Take theirs').waitFor();
    await page.locator('.live-preview').getByText('more').waitFor();
    await page.goto(`${site.origin}/admin/articles/1`);
    await page.getByText('Text that you had not saved').waitFor();
    await press(page, 'Save draft');
    await page.getByLabel('Take theirs').check();
    await bodyOf(page).press('Control+End');
    await page.keyboard.type('!');
    await saveByKey(page);
    expect(await newest()).toMatchObject({ revision: 3, title: 'Better', body: 'theirs\nb\nmore!' });
    expect(await page.getByLabel('Take theirs').count()).toBe(0);
  });

  test.each([
    ['with scripts', true, 'link', 'Review and publish'],
    ['without scripts', false, 'button', 'Save, then review'],
  ])('a last fix is published too, %s, and Enter sends nothing', async (_, javaScriptEnabled, role, name) => {
    const { site, page, newest } = await editing({}, { javaScriptEnabled });
    await page.getByLabel('Title').fill('Half');
    await page.keyboard.press('Enter');
    await page.getByLabel('Title').fill('Fixed');
    expect(await page.getByRole('link', { name: 'Review and publish' }).isVisible()).toBe(javaScriptEnabled);
    await page.getByRole(role, { name }).click();
    await press(page, 'Publish revision 2');
    await page.getByText('Readers can see it now').waitFor();
    expect(await newest()).toMatchObject({ revision: 2, title: 'Fixed' });
    expect(await site.reader.text('/articles/hello')).toContain('Fixed');
  });

  test('a person with unsaved text is asked before they review or publish older text', async () => {
    const { site, article, page } = await editing();
    await site.ask(article);
    await page.reload();
    await bodyOf(page).fill('Last fix');
    const questions = [];
    page.on('dialog', (dialog) => questions.push(dialog.message()) && dialog.dismiss());
    await page.getByRole('link', { name: 'Review the request' }).click();
    await page.getByRole('link', { name: 'Revision 1', exact: true }).click();
    await page.getByText('This browser has unsaved text').waitFor();
    await press(page, 'Publish revision 1');
    expect(questions).toEqual([
      expect.stringContaining('goes on without it'),
      expect.stringContaining('Publish without'),
    ]);
    expect(await site.reader.status('/articles/hello')).toBe(404);
  });

  test('after a restore the form shows that revision, and unsaved text waits to be asked for', async () => {
    const { site, article, page } = await editing();
    await site.edit(article, { body: 'Worse' });
    await page.reload();
    await bodyOf(page).fill('Unsaved');
    await page.getByRole('link', { name: 'Revision 1', exact: true }).click();
    await press(page, 'Restore as the newest revision');
    await page.locator('.live-preview').getByText('First words.').waitFor();
    await page.reload();
    await page.locator('.live-preview').getByText('First words.').waitFor();
    await press(page, 'Bring it back');
    await page.locator('.live-preview').getByText('Unsaved').waitFor();
  });

  test('unsaved text of an erased article is there after a reload', async () => {
    const { site, page } = await editing();
    await bodyOf(page).fill('大事な文章');
    const other = await site.signIn();
    for (const path of ['/admin/trash/1', '/admin/trash/empty']) await other.post(path, { id: 1 });
    await page.reload();
    await press(page, 'Save as a new article');
    await page.locator('body:has([data-done=saved]) .cm-content').waitFor();
    expect((await site.call('get_article', { id: 2 })).body).toBe('大事な文章');
    await page.goto(`${site.origin}/admin/articles/1`);
    // The editor is made after any unsaved text has been put back.
    await bodyOf(page).waitFor({ state: 'attached' });
    expect(await page.getByLabel('Title').isVisible()).toBe(false);
  });

  test('text that met a trashed article is saved to it once it is restored', async () => {
    const { site, page, newest } = await editing();
    await bodyOf(page).fill('大事な文章');
    await (await site.signIn()).post('/admin/trash/1');
    await page.keyboard.press('Control+s');
    await page.locator('body:has([data-orphan]) .live-preview p').waitFor();
    await page.goto(`${site.origin}/admin/trash`);
    await press(page, 'Restore');
    await page.locator('.live-preview').getByText('大事な文章').waitFor();
    await saveByKey(page);
    expect(await newest()).toMatchObject({ revision: 2, body: '大事な文章' });
  });

  test('a typo in the live text is fixed and published, while unsaved unfinished text stays apart', async () => {
    const { site, article, page, complaints, newest } = await editing({ body: '設定を確人します。' });
    await site.approve(await site.ask(article));
    await site.edit(article, { body: '設定を確人します。\n書きかけ' });
    await page.reload();
    await bodyOf(page).press('Control+End');
    await page.keyboard.type('、未保存');
    await page.goto(await page.getByRole('link', { name: 'Fix the live text' }).evaluate(({ href }) => href));
    expect(await bodyOf(page).innerText()).toBe('設定を確人します。');
    await bodyOf(page).fill('設定を確認します。');
    await saveByKey(page);
    await page.getByRole('link', { name: 'Review and publish revision 3' }).click();
    await press(page, 'Publish revision 3');
    await page.getByText('Text that you had not saved is back in the form.').waitFor();
    expect(await site.reader.text('/articles/hello.md')).toMatch(/確認します。\s*$/);
    await saveByKey(page);
    expect((await newest()).body).toBe('設定を確認します。\n書きかけ、未保存');
    expect(complaints).toEqual([]);
  });

  test('a cover is picked, or uploaded', async () => {
    const { site, page, newest } = await editing();
    const { url } = await site.call('upload_image', { alt: '構成図', data_base64: await smallPng() });
    await page.reload();
    await bodyOf(page).waitFor();
    await page.getByText('Choose or upload a cover').click();
    await page.getByRole('radio', { name: '構成図' }).check();
    await saveByKey(page);
    const picked = new URL(url).pathname;
    expect((await newest()).cover_image).toContain(picked);

    const buffer = await picture().png().toBuffer();
    await page.getByLabel('Upload a cover').setInputFiles({ name: 'new.png', mimeType: 'image/png', buffer });
    await expect.poll(() => page.getByLabel('Cover image').inputValue()).not.toBe(picked);
    await saveByKey(page);
    expect((await newest()).cover_image).toContain(await page.getByLabel('Cover image').inputValue());
  });

  test('the search panel is readable in the dark, and in Japanese', async () => {
    const { page } = await editing({}, { colorScheme: 'dark', locale: 'ja' });
    await bodyOf(page).press('Control+f');
    await page.keyboard.type('words');
    await page.getByRole('button', { name: 'すべて置換' }).waitFor();
    const backgrounds = await page
      .locator('.cm-search :is(.cm-textfield, .cm-button)')
      .evaluateAll((controls) => controls.map((control) => getComputedStyle(control).backgroundImage));
    // axe can't judge text on a gradient.
    expect(new Set(backgrounds)).toEqual(new Set(['none']));
    expect(await seriousFindings(page)).toEqual([]);
  });
});
