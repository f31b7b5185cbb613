import { expect, test } from 'vitest';
import { OPERATOR } from '../../src/audit/actor.ts';
import { getSite } from '../../src/blog/settings/site.ts';
import { startBlog } from '../support/blog.ts';
import { bodyOf, press, signedIn } from '../support/browser.ts';
import { countEntries } from '../support/forms.ts';
import { describeWith } from '../support/needs.ts';

describeWith('chromium', 'slips of the hand in Chromium', () => {
  test('a reload of a refused save keeps what was typed since, and a later save leaves nothing behind', async () => {
    const site = await startBlog();
    await site.draft();
    const { page } = await signedIn(site, '/admin/articles/1');
    await page.getByLabel('Slug').fill('日本語');
    await press(page, 'Save draft');
    await page.getByRole('heading', { name: 'Not saved' }).waitFor();
    await bodyOf(page).fill('追記');
    await page.getByLabel('Slug').fill('fixed');
    await page.reload();
    await expect.poll(() => bodyOf(page).textContent()).toBe('追記');
    expect(await page.getByLabel('Slug').inputValue()).toBe('fixed');

    await bodyOf(page).fill('書き直し');
    await press(page, 'Save draft');
    await page.getByText('Saved.', { exact: true }).waitFor();
    expect(await bodyOf(page).textContent()).toBe('書き直し');
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  test('the second half of a double click does not press the button of the page that has just arrived', async () => {
    const site = await startBlog();
    await site.draft();
    const { page } = await signedIn(site, '/admin/articles/1/revisions/1');
    // Stopped, so that the second click is quick however slow this machine is.
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.reload();
    const button = page.getByRole('button', { name: 'Create a preview link' });
    const click = async () => {
      const { x, y } = await button.boundingBox();
      await page.mouse.click(x + 10, y + 10);
    };
    await click();
    const link = await page.locator('.copyable code').textContent();
    await page.waitForLoadState();
    await click();
    await page.reload();
    expect(await page.locator('.copyable code').textContent()).toBe(link);
    expect(await countEntries(site.blog, 'preview.share')).toBe(1);
  });

  test("Enter saves no half-typed name of the blog, and a save keeps another person's change", async () => {
    const site = await startBlog();
    const { page } = await signedIn(site, '/admin/settings');
    await page.getByLabel('Name of the blog').fill('かいはつ');
    await page.keyboard.press('Enter');
    const other = { name: 'Ringi', description: '説明', language: 'en', timeZone: 'UTC' };
    await (await site.signIn()).post('/admin/settings', other);
    await page.getByLabel('Name of the blog').fill('開発日誌');
    await press(page, 'Save');
    await page.getByText('Saved.').waitFor();
    expect(await getSite(site.blog, OPERATOR)).toMatchObject({ name: '開発日誌', description: '説明' });
    expect(await countEntries(site.blog, 'site.save')).toBe(2);
  });

  test('the Save bar does not cover the message of the field that is being typed in', async () => {
    const site = await startBlog();
    await site.draft({ body: '<b>a warning</b>' });
    const { page } = await signedIn(site, '/admin/articles/1', { viewport: { width: 1280, height: 800 } });
    await page.getByText('HTML shows as text').waitFor();
    await page.getByLabel('Slug').fill('日本語');
    await page.keyboard.press('Control+s');
    const gap = async () => {
      const [message, bar] = [
        await page.locator('.field-problem').boundingBox(),
        await page.locator('.save-bar').boundingBox(),
      ];
      return bar.y - message.y - message.height;
    };
    await expect.poll(gap).toBeGreaterThanOrEqual(0);
  });
});
