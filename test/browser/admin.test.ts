import { expect, test } from 'vitest';
import { DAY, setClock, smallPng, startBlog } from '../support/blog.ts';
import { bodyOf, press, seriousFindings, signedIn, submitCredentials } from '../support/browser.ts';
import { describeWith } from '../support/needs.ts';

async function handOverImage(page, how) {
  await bodyOf(page).evaluate(
    (target, [how, base64]) => {
      const data = new DataTransfer();
      data.items.add(
        new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], `${how}.png`, { type: 'image/png' }),
      );
      const { right, bottom } = target.getBoundingClientRect();
      const init = {
        bubbles: true,
        cancelable: true,
        clipboardData: data,
        dataTransfer: data,
        clientX: right - 5,
        clientY: bottom - 5,
      };
      target.dispatchEvent(how === 'paste' ? new ClipboardEvent(how, init) : new DragEvent(how, init));
    },
    [how, await smallPng()],
  );
  await page.locator(`.live-preview img[alt=${how}]`).waitFor();
}

describeWith('chromium', 'the admin site in Chromium', () => {
  test('a person writes with an input method, pastes and drops images, and publishes', async () => {
    const site = await startBlog();
    const { page, complaints } = await signedIn(site, '/admin/articles/new');
    await page.getByLabel('Title').fill('By hand');
    await bodyOf(page).click();
    const devtools = await page.context().newCDPSession(page);
    for (const text of ['に', 'にんしょう', '認証']) {
      await devtools.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
      // Long enough for the preview to fall due in the middle of the conversion.
      await page.waitForTimeout(400);
    }
    await devtools.send('Input.insertText', { text: '認証' });
    await page.keyboard.type(' $x^2$ ');
    await page.locator('.live-preview .katex').waitFor();
    await handOverImage(page, 'paste');
    await handOverImage(page, 'drop');
    expect(await seriousFindings(page)).toEqual([]);

    await page.keyboard.press('Control+s');
    await page.getByRole('link', { name: 'Review and publish revision 1' }).click();
    expect((await site.call('get_article', { id: 1 })).body).toMatch(
      /^認証 \$x\^2\$ !\[paste\]\(\S+?\)!\[drop\]\(\S+\)$/,
    );
    await press(page, 'Publish revision 1');
    await page.getByRole('link', { name: 'See it live' }).waitFor();
    expect(await site.reader.text('/articles/by-hand')).toContain('認証');
    await page.goto(`${site.origin}/admin/articles/new`);
    await bodyOf(page).waitFor();
    expect(await page.getByLabel('Title').inputValue()).toBe('');
    expect(complaints).toEqual([]);
  });

  test('unsaved text survives a closed tab and an expired sign-in, and then meets an agent in a conflict', async () => {
    const site = await startBlog();
    const article = await site.draft();
    const { page, complaints } = await signedIn(site, '/admin/articles/1');
    await bodyOf(page).fill('私の文章');
    await page.goto('about:blank');
    await site.edit(article, { body: 'Agentwords' });
    await page.goto(`${site.origin}/admin/articles/1`);
    await page.getByText('Text that you had not saved').waitFor();
    await page.locator('.live-preview').getByText('私の文章').waitFor();

    await page.context().clearCookies();
    await press(page, 'Save draft');
    await submitCredentials(page, 'Sign in');
    await page.locator('.live-preview').getByText('私の文章').waitFor();
    await press(page, 'Save draft');
    await page.getByText('saved revision 2 while you were editing').waitFor();
    expect(await page.locator('ins').allTextContents()).toEqual(['Agentwords']);
    await page.locator('.live-preview').getByText('私の文章').waitFor();
    expect(await seriousFindings(page)).toEqual([]);
    await press(page, 'Save draft');
    await page.getByText('Saved.', { exact: true }).waitFor();

    const bodyAt = async (revision) => (await site.call('get_article', { id: 1, revision })).body;
    expect([await bodyAt(2), await bodyAt(3)]).toEqual(['Agentwords', '私の文章']);
    expect(complaints).toEqual([expect.stringContaining('status of 409')]);
  });

  test('each tab keeps its own text, whether another saves or it is closed', async () => {
    const site = await startBlog();
    await site.draft({ body: '\r\nFirst\r\n' });
    const { page, complaints } = await signedIn(site, '/admin');
    const openTab = async () => {
      const [tab] = await Promise.all([
        page.context().waitForEvent('page'),
        page.evaluate(() => void open('/admin/articles/1', '', 'noopener')),
      ]);
      await tab.locator('.live-preview p').waitFor();
      return tab;
    };
    const tabs = [];
    for (const text of ['一つ目', '二つ目', '三つ目']) {
      tabs.push(await openTab());
      expect(await bodyOf(tabs.at(-1)).textContent()).toBe('First');
      await bodyOf(tabs.at(-1)).fill(text);
    }
    await tabs[2].getByLabel('Title').press('Control+s');
    await tabs[2].locator('body:has(.notice.done) .live-preview p').waitFor();
    expect(await tabs[2].locator('[data-restored]').isVisible()).toBe(false);
    for (const tab of tabs) await tab.close();
    await page.waitForFunction(async () => !(await navigator.locks.query()).held.length);

    const tab = await openTab();
    for (const text of ['二つ目', '一つ目']) {
      await tab.locator('.live-preview').getByText(text).waitFor();
      await press(tab, 'Discard it');
    }
    await tab.locator('.live-preview').getByText('三つ目').waitFor();
    expect(await tab.evaluate(() => localStorage.length)).toBe(0);
    expect(complaints).toEqual([]);
  });

  test('a save that is under way is not sent again, and what is typed meanwhile is kept', async () => {
    const site = await startBlog();
    await site.draft();
    const { page } = await signedIn(site, '/admin/articles/1');
    await bodyOf(page).fill('Sent');
    await page.locator('[data-editor]').evaluate((form) => {
      form.requestSubmit();
      form.elements.summary.value = 'Typed later';
      form.dispatchEvent(new Event('input'));
      form.requestSubmit();
    });
    await page.getByText('Text that you had not saved').waitFor();
    expect(await page.getByLabel('Summary').inputValue()).toBe('Typed later');
    expect(await site.call('get_article', { id: 1 })).toMatchObject({ revision: 2, body: 'Sent', summary: '' });
  });

  test('a fix is not left by a stray key, and takes the note with it', async () => {
    const site = await startBlog();
    const { review_url, approval_id } = await site.ask(await site.draft());
    await site.ask(await site.draft({ title: 'Next' }));
    const { page } = await signedIn(site, review_url);
    await page.getByText('Fix a typo').click();
    await page.getByRole('textbox', { name: 'Body' }).fill('Fixed');
    await page.getByLabel('Note').fill('One typo');
    await page.getByLabel('Note').blur();
    await Promise.all([page.waitForEvent('dialog').then((dialog) => dialog.dismiss()), page.keyboard.press('j')]);
    await press(page, 'Approve with my fix');
    await page.locator('[data-just-decided]').waitFor();
    expect(await site.call('get_approval', { approval_id })).toMatchObject({ fixed_revision: 2, note: 'One typo' });
  });

  test('a queue is worked through by keyboard: approve, reject with a note, fix', async () => {
    const site = await startBlog();
    const requests = [];
    for (const title of ['One', 'Two', 'Three']) {
      requests.push(
        await site.ask(await site.draft({ title, body: '認正 ![a](https://far.example/a.png) <!-- c -->\u200B' })),
      );
    }
    const { page, complaints } = await signedIn(site, '/admin/approvals');
    const arriveAt = async (title) => {
      await page.getByRole('heading', { name: `Publish “${title}”` }).waitFor();
      await page.waitForLoadState();
    };
    await page.waitForLoadState();
    await page.keyboard.press('j');
    await arriveAt('One');
    expect(await seriousFindings(page)).toEqual([]);
    await page.keyboard.press('a');
    await page.keyboard.press('Enter');
    await arriveAt('Two');
    await page.keyboard.press('r');
    await page.keyboard.type('add a source');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await arriveAt('Three');
    await page.keyboard.press('e');
    await page.getByRole('textbox', { name: 'Body' }).fill('認証');
    await press(page, 'Approve with my fix');
    await page.getByText('It was fixed first').waitFor();

    expect(
      await Promise.all(requests.map(({ approval_id }) => site.call('get_approval', { approval_id }))),
    ).toMatchObject([
      { state: 'approved' },
      { state: 'rejected', note: 'add a source' },
      { state: 'approved', fixed_revision: 2 },
    ]);
    expect(await site.reader.text('/articles/three')).toContain('認証');
    expect(complaints).toEqual([]);
  });

  test("a schedule is typed in the browser's time zone, and goes live then", async () => {
    const site = await startBlog();
    await site.draft();
    const { page, complaints } = await signedIn(site, '/admin/articles/1/revisions/1', { timezoneId: 'Asia/Tokyo' });
    const day = new Date(Date.now() + 3 * DAY).toISOString().slice(0, 10);
    await page.getByText('Asia/Tokyo').waitFor();
    await page.getByLabel('Time to publish').fill(`${day}T09:00`);
    expect(await seriousFindings(page)).toEqual([]);
    await press(page, 'Schedule');
    await page.getByText(/goes live on .*09:00 GMT\+9/).waitFor();
    expect(await site.reader.status('/articles/hello')).toBe(404);
    setClock(`${day}T00:00:00Z`);
    await expect.poll(() => site.reader.status('/articles/hello')).toBe(200);
    expect(complaints).toEqual([]);
  });

  test('no other page has a serious accessibility finding, or is wider than a phone', async () => {
    const site = await startBlog();
    const { markdown } = await site.call('upload_image', { alt: '図', data_base64: await smallPng() });
    await site.published({ body: markdown, topics: ['設計'] });
    const { page, complaints } = await signedIn(site, '/admin', {
      viewport: { width: 375, height: 700 },
      colorScheme: 'dark',
    });
    const sections = await page
      .locator('.side a[href^="/admin/"]')
      .evaluateAll((links) => links.map(({ href }) => href));
    expect(sections.length).toBeGreaterThan(8);
    for (const url of sections) {
      await page.goto(url);
      expect(await seriousFindings(page), url).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), url).toBe(375);
    }
    expect(complaints).toEqual([]);
  });
});
