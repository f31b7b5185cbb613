import { describe, expect, test } from 'vitest';
import { saveStyle } from '../../../src/blog/style/style.ts';
import { saveSetting } from '../../../src/db/setting-queries.ts';
import { startBlog } from '../../support/blog.ts';
import { countEntries, fieldsOf, problemOf } from '../../support/forms.ts';
import { startTeam, textOf } from '../../support/team.ts';

const PAGE = '/admin/settings/style';

describe('an app', () => {
  test('gets findings with no style set, and none once the checks are off', async () => {
    const { draft, blog, person } = await startBlog();
    const fields = { title: 'ﾃｽﾄ', body: '## 見出し\n\n出来ます。。サーバとサーバー。ｱｲｳ。' };
    expect(await draft(fields)).toMatchObject({
      findings_total: 5,
      findings: [
        { field: 'title', text: 'ﾃｽﾄ', suggestion: 'テスト' },
        { line: 3, text: '出来ます', suggestion: 'できます' },
        { line: 3, text: '。。', message: 'Doubled punctuation.', suggestion: '。' },
        { line: 3, text: 'サーバ', message: 'The article also has サーバー.' },
        { line: 3, text: 'ｱｲｳ', suggestion: 'アイウ' },
      ],
    });
    await saveStyle(blog, person, { checksJapanese: false });
    expect((await draft(fields)).findings).toEqual([]);
  });

  test('gets a guide and findings that stay short with 1,000 terms', async () => {
    const { call, client, draft, blog, person } = await startBlog();
    const words = Array.from({ length: 1000 }, (_, index) => `word${index}`);
    const rules = 'です・ます調で書く。'.repeat(300);
    await saveStyle(blog, person, { rules, terms: words.map((word) => `${word} → ${word}s`).join('\n') });

    const { guide } = await call('get_markdown_guide', {});
    const listed = guide.match(/^word\d+ → /gm).length;
    expect(guide).toContain(rules);
    expect(guide).toContain(`Not listed here: ${1000 - listed} more terms.`);
    expect(JSON.stringify({ guide }).length).toBeLessThan(10_000);
    expect((await client.readResource({ uri: 'ringi://guide' })).contents[0].text).toBe(guide);

    const saved = await draft({ body: `word999 word999\nword999\n${words.slice(0, -1).join('\n')}` });
    expect(saved.findings[0]).toMatchObject({ line: 1, lines: [1, 2], count: 3, suggestion: 'word999s' });
    expect(saved.findings_total).toBe(1002);
    expect(JSON.stringify(saved).length).toBeLessThan(5000);
  });

  test('hears first of the lines that it changed, and little of the rest', async () => {
    const { published, edit } = await startBlog();
    const old = Array.from({ length: 60 }, (_, index) => `${'ｱ'.repeat(index + 1)}です。`);
    const article = await published({ body: [...old, '誤字です。'].join('\n') });
    const edits = [{ old_text: '誤字です。', new_text: '正字です。。' }];
    const { findings, findings_total } = await edit(article, { edits });
    expect(findings[0]).toEqual({ line: 61, text: '。。', message: 'Doubled punctuation.', suggestion: '。' });
    expect(findings[1]).toMatchObject({ line: 1, unchanged: true });
    expect(findings.length).toBeLessThan(8);
    expect(findings_total).toBe(61);
    const fixed = await edit(article, { edits, on: 'live' });
    expect(fixed, 'a fix of the live text').toMatchObject({ findings: [findings[0]], findings_total: 61 });
  });

  test('saves even when the check fails', async () => {
    const { draft, blog } = await startBlog();
    await saveSetting(blog, 'style', JSON.stringify({ terms: 'not a pair' }));
    expect(await draft()).toMatchObject({
      revision: 1,
      findings: [],
      findings_note: expect.stringContaining('could not be checked'),
    });
  });
});

test('both editors show the findings, in the language of the browser', async () => {
  const { published, chief } = await startTeam({});
  await published({ body: '一行目\n\nｱｲｳです' });
  for (const path of ['/admin/articles/1', '/admin/articles/1/live']) {
    const html = await (await chief.browser.request(path, { headers: { 'accept-language': 'ja' } })).text();
    expect(textOf(html)).toContain('ｱｲｳ → アイウ 半角カタカナです。 3行目へ移動');
    expect(html).toContain('data-go-to-line="3"');
  }
});

test('a review shows the findings on changed lines, below the concerns', async () => {
  const { published, edit, ask, chief } = await startTeam({});
  const request = await ask(await edit(await published({ body: 'ｱｲｳです' }), { body: 'ｱｲｳです\n追記です。。' }));
  for (const page of [request, '/admin/articles/1/revisions/2'])
    expect(await chief.see(page)).toMatch(
      /Worth a look.*Style findings on changed lines 1 。。 → 。 Doubled punctuation. Line 2 Read/,
    );
});

test('a writer reads the style', async () => {
  const { aoki, blog, person } = await startTeam({ aoki: 'writer' });
  await saveStyle(blog, person, { rules: '短く書く。', terms: 'サーバ → サーバー' });
  expect(await aoki.see('/admin/style')).toMatch(/短く書く。.*サーバ → サーバー/);
});

describe("the owner's page", () => {
  async function startOwners() {
    const { chief, tanaka, blog, origin } = await startTeam({ tanaka: 'owner' });
    return { chief: { ...chief, origin }, tanaka: { ...tanaka, origin }, blog };
  }

  /** The form as a browser would send it, with the switch left on. */
  async function send({ browser, origin }, html, typed, files = {}) {
    const body = new FormData();
    for (const [name, value] of Object.entries({ ...fieldsOf(html), japanese: 'on', ...typed }))
      if (value !== undefined) body.set(name, value);
    for (const [name, text] of Object.entries(files)) body.append('prh', new File([text], name));
    const response = await browser.request(PAGE, { method: 'POST', body, headers: { origin } });
    return { status: response.status, html: await response.text() };
  }

  test('keeps what was typed through a refusal', async () => {
    const { chief, blog } = await startOwners();
    const typed = { rules: '<b>短く</b>', terms: 'a → b\r\nサーバ', japanese: undefined };
    const refused = await send(chief, await chief.browser.text(PAGE), typed);
    expect(problemOf(refused.html)).toEqual({ field: 'terms', message: expect.stringContaining('Line 2, "サーバ"') });
    expect(fieldsOf(refused.html)).toMatchObject({ rules: typed.rules, terms: typed.terms });
    expect(refused.html).not.toMatch(/name="japanese" checked/);
    const long = await send(chief, refused.html, { rules: 'あ'.repeat(3001) });
    expect(problemOf(long.html)).toEqual({ field: 'rules', message: expect.stringContaining('3,000') });
    expect(await countEntries(blog, 'style.save')).toBe(0);
  });

  test('lets no owner overwrite what another saved without seeing it', async () => {
    const { chief, tanaka } = await startOwners();
    const opened = await chief.browser.text(PAGE);
    await send(tanaka, opened, { terms: 'theirs → b', japanese: undefined });
    expect((await send(chief, opened, { rules: 'Mine.' })).status).toBe(303);
    const both = await chief.browser.text(PAGE);
    expect(fieldsOf(both)).toMatchObject({ rules: 'Mine.', terms: 'theirs → b', 'japanese-shown': 'false' });

    const conflict = await send(chief, opened, { terms: 'mine → b' });
    expect(conflict.status).toBe(409);
    expect(textOf(conflict.html)).toContain('As it is saved now theirs → b');
    expect(fieldsOf(conflict.html)).toMatchObject({ rules: 'Mine.', terms: 'mine → b' });
    expect((await send(chief, conflict.html, { terms: 'mine → b\ntheirs → b' })).status).toBe(303);
    expect(await chief.see('/admin/audit')).toContain('Changed the house style terms');
  });

  test('refuses terms that contradict each other, and counts those that it saves', async () => {
    const { chief } = await startOwners();
    const refused = await send(chief, await chief.browser.text(PAGE), {
      terms: 'サーバ → サーバー\n\nサーバー → サーバ',
    });
    expect(problemOf(refused.html)).toEqual({
      field: 'terms',
      message: expect.stringContaining('Line 1, "サーバ → サーバー", and line 3, "サーバー → サーバ", contradict'),
    });
    await send(chief, refused.html, { terms: '誤\t正\nサーバ\tサーバー\n\tGitHub' });
    expect(await chief.see(PAGE)).toContain('Terms saved: 2.');
  });

  test('adds the terms of a prh file to those typed, and only once', async () => {
    const { chief, blog } = await startOwners();
    const files = { 'prh.yml': 'rules: [GitHub, { expected: サーバ, pattern: さーば }]' };
    const opened = await chief.browser.text(PAGE);
    const first = await send(chief, opened, { terms: 'さーば → サーバー' }, files);
    expect(fieldsOf(first.html).terms).toBe('さーば → サーバー\n→ GitHub');
    expect(textOf(first.html)).toContain('"さーば → サーバ" contradicts "さーば → サーバー"');
    const reloaded = await send(chief, opened, { terms: 'さーば → サーバー' }, files);
    expect(reloaded.status).toBe(200);
    const again = await send(chief, first.html, {}, files);
    expect(textOf(again.html)).toContain('Terms added: 0. In the list already: 1.');
    expect(await countEntries(blog, 'style.save')).toBe(1);
  });
});
