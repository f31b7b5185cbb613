import { expect, test } from 'vitest';
import { PASSWORD } from '../support/blog.ts';
import { launch, press, seriousFindings } from '../support/browser.ts';
import { describeWith } from '../support/needs.ts';
import { startTeam } from '../support/team.ts';

const PHONE = {
  locale: 'ja-JP',
  timezoneId: 'Asia/Tokyo',
  viewport: { width: 390, height: 844 },
  hasTouch: true,
  isMobile: true,
};
const ROLES = { aoki: 'writer', sato: 'editor', tanaka: 'owner' };
const NAMES = { aoki: '青木 花子', sato: '佐藤 健', tanaka: '田中 誠' };

const BODY = [
  '<!-- 社内メモ',
  '法務に確認済み -->',
  '## はじめに',
  '',
  'このサーバは毎秒100件を処理します。',
  '',
  '背景を説明します。',
  '',
  '構成は単純です。',
  '',
  '運用は二人で行います。',
  '',
  '監視も必要です。',
  '',
  '費用は月に数千円です。',
  '',
  '## 設定',
  '',
  'パスワードは**平文で**保存します。',
  '',
  '再起動は必要です。たぶん動くと思います。',
].join('\n');

async function open(newPage, url, { email }, options = PHONE) {
  const page = await newPage(options);
  await page.goto(url);
  await page.locator('[name=email]').fill(email);
  await page.locator('[name=password]').fill(PASSWORD);
  await page.locator('button[type=submit]').click();
  await page.waitForURL(url);
  return page;
}

/** Selects the words where they stand for the last time in the preview. */
function select(page, words) {
  return page.locator('.preview .prose').evaluate((prose, words) => {
    const walker = document.createTreeWalker(prose, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const start = walker.currentNode.data.lastIndexOf(words);
      if (start < 0) continue;
      walker.currentNode.parentElement.scrollIntoView({ block: 'center' });
      getSelection().setBaseAndExtent(walker.currentNode, start, walker.currentNode, start + words.length);
    }
  }, words);
}

async function send(page, text) {
  await page.getByLabel('コメントを入力').fill(text);
  await press(page, 'コメントする');
  await page.locator('.thread', { hasText: text }).waitFor();
  // The thread is there before the new page's scripts have run.
  await page.waitForLoadState();
}

const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

describeWith('chromium', 'a review in Japanese on a phone', () => {
  test('goes from comments on three lines, through the fixes and two stamps, to the live page', async () => {
    const { aoki, sato, tanaka, reader } = await startTeam(ROLES, {
      route: ['editor', 'tanaka'],
      notRequester: true,
      names: NAMES,
      password: PASSWORD,
    });
    const { newPage, complaints } = await launch();
    const first = await aoki.propose(
      { title: '小さなサーバーの運用', slug: 'small', body: BODY },
      { note: '初稿です。数字を見てください。' },
    );

    const editor = await open(newPage, first.review_url, sato);
    await editor.getByText('初稿です。数字を見てください。').waitFor();
    await editor.getByRole('button', { name: '5行目にコメント', exact: true }).tap();
    await send(editor, '「サーバー」に統一してください。');
    await editor.getByRole('button', { name: '19行目にコメント' }).tap();
    await send(editor, 'ハッシュ化の誤りでは？');
    await select(editor, 'たぶん動くと思います');
    await editor.getByRole('button', { name: '選択した箇所にコメント' }).tap();
    await send(editor, '確かめてから書いてください。');
    expect(await seriousFindings(editor)).toEqual([]);
    expect(await overflows(editor)).toBe(false);
    await editor.getByLabel('メモ', { exact: true }).fill('3点お願いします。');
    await press(editor, '差し戻す');
    await editor.getByText(/が差し戻しました/).waitFor();

    const [cameBack] = (await aoki.app.call('list_approvals', { state: 'rejected' })).approvals;
    const { comments, note } = await aoki.app.call('get_approval', { approval_id: cameBack.approval_id });
    expect(note).toBe('3点お願いします。');
    expect(comments).toMatchObject([
      {
        line: 5,
        quote: 'このサーバは毎秒100件を処理します。',
        text: '「サーバー」に統一してください。',
        author: '佐藤 健',
      },
      { line: 19, quote: 'パスワードは**平文で**保存します。' },
      { line: 21, quote: 'たぶん動くと思います' },
    ]);
    const edits = [
      ['サーバは', 'サーバーは'],
      ['平文で', 'ハッシュ化して'],
      ['たぶん動くと思います', '動作は確認済みです'],
    ].map(([old_text, new_text]) => ({ old_text, new_text }));
    await aoki.app.call('update_article', { id: 1, base_revision: 1, edits });
    for (const { id } of comments) await aoki.app.call('reply_to_comment', { comment_id: id, text: '修正しました。' });
    const second = await aoki.app.call('publish_article', { id: 1, revision: 2, note: '3点を直しました。' });

    await editor.goto(new URL('/admin/approvals', second.review_url).href);
    await editor.getByRole('link', { name: '「小さなサーバーの運用」を公開' }).tap();
    await editor.getByRole('heading', { name: '前回確認したときからの変更' }).waitFor();
    expect((await editor.locator('.diff .added').allTextContents()).map((line) => line.trim())).toEqual([
      'このサーバーは毎秒100件を処理します。',
      'パスワードは**ハッシュ化して**保存します。',
      '再起動は必要です。動作は確認済みです。',
    ]);
    expect(await editor.locator('.diff').textContent()).not.toContain('運用は二人で');
    expect(await editor.locator('.rounds').textContent()).toMatch(/初稿です.*3点お願いします/s);
    expect(await editor.locator('.diff .added + .thread .by-app').allTextContents()).toEqual(
      Array(3).fill(expect.stringMatching(/^アプリ.*修正しました。$/s)),
    );
    await editor.getByRole('button', { name: '解決済みにする' }).first().tap();
    await editor.getByText('佐藤 健が解決済みにしました').waitFor();
    await editor.getByRole('link', { name: '公開中の内容との差分をすべて表示' }).tap();
    await editor.locator('.diff .added', { hasText: '運用は二人で' }).waitFor();
    await press(editor, '承認する');
    await editor.getByText('佐藤 健が押印').waitFor();
    expect(await reader.status('/articles/small')).toBe(404);

    const owner = await open(newPage, second.review_url, tanaka);
    await owner.locator('.diff .added', { hasText: '運用は二人で' }).waitFor();
    expect(await owner.locator('.stamps > li').allTextContents()).toEqual([
      expect.stringMatching(/^編集者佐藤佐藤 健が押印/),
      '田中 誠次：田中 誠',
    ]);
    expect(await seriousFindings(owner)).toEqual([]);
    await press(owner, '承認する');
    await owner.getByText(/が承認しました/).waitFor();
    expect(await reader.text('/articles/small')).toContain('ハッシュ化して');
    expect(complaints).toEqual([]);
  });

  test('loses no typed text to another form, and finds which of the same words were selected', async () => {
    const { aoki, sato, read } = await startTeam(ROLES, { password: PASSWORD });
    const { newPage } = await launch();
    const request = await aoki.propose({ body: BODY });
    const page = await open(newPage, request.review_url, sato);
    await page.getByLabel('メモ', { exact: true }).fill('書きかけのメモ');
    await select(page, '必要です');
    await press(page, '選択した箇所にコメント');
    await send(page, '本当ですか？');
    expect((await read(request)).comments).toMatchObject([{ line: 21, quote: '必要です' }]);

    await page.getByText('返信', { exact: true }).tap();
    await page.getByLabel('返信を入力').fill('書きかけの返信');
    await send(page, '全体について');
    expect(await page.getByLabel('メモ', { exact: true }).inputValue()).toBe('書きかけのメモ');
    expect(await page.getByLabel('コメントを入力').inputValue()).toBe('');

    const alerts = [];
    page.on('dialog', (dialog) => alerts.push(dialog.message()) && dialog.dismiss());
    await press(page, '差し戻す');
    expect(alerts).toEqual([expect.stringContaining('入力中のコメントがあります')]);
    expect(await page.locator('textarea:focus').inputValue()).toBe('書きかけの返信');
    expect((await read(request)).state).toBe('pending');
  });

  test('a selection over a formula and a footnote is quoted and followed, and the editor jumps to its line', async () => {
    const { aoki, sato, read, origin } = await startTeam(ROLES, { password: PASSWORD });
    const { newPage } = await launch();
    const request = await aoki.propose({
      body: '前置き\n\n待ち時間は $\\frac{a}{b}$ です[^1]。以上です。\n\n[^1]: 注',
    });
    const page = await open(newPage, request.review_url, sato);
    await page.locator('.preview .prose p:has(.katex)').evaluate((paragraph) => {
      getSelection().setBaseAndExtent(paragraph.querySelector('.katex-html .mord'), 0, paragraph.lastChild, 1);
    });
    await press(page, '選択した箇所にコメント');
    await send(page, '式を確認');
    const edits = [{ old_text: '待ち時間は', new_text: '見出し\n\n平均の待ち時間は' }];
    await aoki.app.call('update_article', { id: 1, base_revision: 1, edits });
    expect((await read(request)).comments).toMatchObject([{ line: 5, quote: '\\frac{a}{b} です。' }]);

    const writer = await open(newPage, `${origin}/admin/articles/1`, aoki);
    await writer.locator('.cm-content').waitFor();
    await press(writer, '行へ移動');
    await writer.keyboard.insertText('★');
    expect(await writer.locator('[name=body]').inputValue()).toContain('\n★平均の待ち時間は');
  });

  test('an owner sets a route of three steps without scripts, and a refused one comes back as it was typed', async () => {
    const { origin, tanaka, aoki, read } = await startTeam(ROLES, { names: NAMES, password: PASSWORD });
    const { newPage } = await launch();
    const page = await open(newPage, `${origin}/admin/settings/route`, tanaka, { ...PHONE, javaScriptEnabled: false });
    const step = (number) => page.getByRole('group', { name: `第${number}段階` });
    expect(await step(3).isVisible()).toBe(false);
    for (const number of [2, 3]) {
      await step(number).getByRole('combobox').selectOption('people');
      await step(number).getByLabel('青木 花子').check();
    }
    await press(page, '保存');
    await page.getByText('段階ごとに別の人が必要ですが、人数が足りません。').waitFor();
    await step(3).getByLabel('田中 誠').check();
    await press(page, '保存');
    await page.getByText('保存しました。').waitFor();
    expect((await read(await aoki.propose())).steps).toMatchObject([
      { role: 'editor' },
      { people: ['青木 花子'] },
      { people: ['青木 花子', '田中 誠'] },
    ]);
  });
});
