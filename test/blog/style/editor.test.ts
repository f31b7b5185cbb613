import { expect, test } from 'vitest';
import { saveStyle } from '../../../src/blog/style/style.ts';
import { startBlog } from '../../support/blog.ts';
import { bodyOf, signedIn } from '../../support/browser.ts';
import { describeWith } from '../../support/needs.ts';

describeWith('chromium', 'findings in the editor', () => {
  test('select their word after typing has moved it, and stay folded through a save', async () => {
    const site = await startBlog();
    await saveStyle(site.blog, site.person, { terms: 'サーバ → サーバー' });
    await site.draft({ body: '一行目\nサーバーと `サーバ` と別のサーバです。\nサーバを足す。' });
    const { page, complaints } = await signedIn(site, '/admin/articles/1');
    await bodyOf(page).press('Control+Home');
    await page.keyboard.insertText('新しいサーバー\n二\n三\n');
    for (const line of [3, 2]) {
      await page.getByRole('button', { name: `Go to line ${line}` }).click();
      await page.keyboard.insertText(`機械${line}`);
    }
    await page.keyboard.insertText('。。');

    const list = page.locator('.findings');
    await list.locator('summary').click();
    await page.keyboard.press('Control+s');
    await page.locator('.save-bar').getByText('Saved.', { exact: true }).waitFor();
    expect((await site.call('get_article', { id: 1 })).body).toBe(
      '新しいサーバー\n二\n三\n一行目\nサーバーと `サーバ` と別の機械2。。です。\n機械3を足す。',
    );
    expect(await list.getAttribute('open'), 'after a save in place').toBeNull();
    await page.reload();
    await page.locator('.live-preview p').first().waitFor();
    expect(await list.getAttribute('open'), 'on a new page').toBeNull();
    expect(complaints).toEqual([]);
  });
});
