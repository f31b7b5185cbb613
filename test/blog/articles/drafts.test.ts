import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../../src/blog/articles/text/edits.ts';
import { startBlog } from '../../support/blog.ts';
import { ERAS } from '../../support/mcp.ts';
import { onEachDatabase } from '../../support/needs.ts';

onEachDatabase((database) => {
  test.each(ERAS)('a create makes a draft, whose body is stored byte for byte (%s era)', async (era) => {
    const { draft, call, origin, reader } = await startBlog({ database, era });
    const body = '\uFEFF\n# 見出し\r\n𠮷野家  \rか\u3099\t\f\n\n';
    const article = await draft({ title: ' Héllo, World! ', body, topics: ['Go', 'ｇｏ', 'C++', 'C#'] });
    expect(article).toMatchObject({
      id: 1,
      title: 'Héllo, World!',
      slug: 'hello-world',
      status: 'draft',
      revision: 1,
      live_revision: null,
      topics: ['Go', 'C++', 'C#'],
      url: `${origin}/articles/hello-world`,
      preview_url: `${origin}/admin/articles/1/revisions/1`,
      approval: null,
      warnings: [],
    });
    expect((await call('get_article', { id: 1 })).body).toBe(body);
    expect(await reader.status(article.url)).toBe(404);
  });

  test('of saves that race from one revision, one wins and the others are told the current revision', async () => {
    const { draft, client, call } = await startBlog({ database });
    const { id } = await draft();
    const save = (_, index) =>
      client.callTool({ name: 'update_article', arguments: { id, base_revision: 1, body: `${index}` } });
    const results = await Promise.all(Array.from({ length: 8 }, save));
    const losers = results.filter(({ isError }) => isError);
    expect(losers).toHaveLength(7);
    for (const { content } of losers) expect(content[0].text).toContain('current revision of article 1 is 2');
    expect((await call('get_article', { id })).body).toBe(`${results.findIndex(({ isError }) => !isError)}`);
  });

  test('an idempotency key makes one draft, refuses other content, and belongs to one admin', async () => {
    const { call, refusal, secondAgent } = await startBlog({ database });
    const input = { title: '題', body: 'one', idempotency_key: 'k' };
    const [first, again] = await Promise.all([call('create_article', input), call('create_article', input)]);
    expect(again).toEqual(first);
    expect(await refusal('create_article', { ...input, body: 'two' })).toContain(
      'created article 1 with other content',
    );
    expect((await call('list_articles')).articles).toHaveLength(1);
    expect((await (await secondAgent()).call('create_article', input)).id).toBe(2);
  });

  test("when an agent edits another admin's article, the author stays and the log names token and approver", async () => {
    const { draft, secondAgent, call, approve, signIn } = await startBlog({ database });
    const { id } = await draft();
    const second = await secondAgent();
    expect((await second.call('update_article', { id, base_revision: 1, body: 'x' })).author).toBe('Editor');
    await approve(await second.call('publish_article', { id, revision: 2 }));
    expect((await call('list_revisions', { id })).revisions).toMatchObject([
      { revision: 2, admin: 'Second', token: 'desktop', live: true },
      { revision: 1, admin: 'Editor', token: 'laptop', live: false },
    ]);
    const page = (await (await signIn()).text('/admin/articles/1')).replace(/<[^>]+>/g, '');
    expect(page).toContain('Saved revision 2Second through the token “desktop”');
    expect(page).toContain('Approved Editor ·');
  });

  test('a write whose audit entry fails leaves nothing behind, and shows no SQL', async () => {
    const { blog, refusal, call } = await startBlog({ database });
    await blog.db.schema.dropTable('audit').execute();
    expect(await refusal('create_article', { title: 'a', body: 'b' })).toMatch(/^The server failed .* error id \w+\.$/);
    expect((await call('list_articles')).articles).toEqual([]);
  });

  test('a body of 1,000,000 characters is kept whole', async () => {
    const { draft, call } = await startBlog({ database });
    const body = '𠮷あa \n'.repeat(200_000);
    const { id } = await draft({ body });
    expect((await call('get_article', { id, max_chars: 2_000_000 })).body === body).toBe(true);
  });
});

describe('slugs', () => {
  test.each([
    ['認証の仕組み', /^[0-9a-f]{10}$/],
    ['2027年の抱負', /^[0-9a-f]{10}$/],
    ['Ｎｅｘｔ.js 15 の新機能', /^next-js-15$/],
    ["What's new", /^whats-new$/],
    ['word '.repeat(50), /^(word-){11}word$/],
  ])('the title %j gives %s', async (title, slug) => {
    expect((await (await startBlog()).draft({ title })).slug).toMatch(slug);
  });

  test('titles that share their only ASCII word get different slugs, and a new title keeps the slug', async () => {
    const { draft, edit } = await startBlog();
    const first = await draft({ title: 'React入門' });
    expect((await draft({ title: 'Reactの罠' })).slug).toMatch(/^react-\w{6}$/);
    expect((await edit(first, { title: 'Vue入門' })).slug).toBe('react');
  });
});

describe('edits', () => {
  test('one word of 80,000 characters changes, and every other byte stays', async () => {
    const { draft, edit, call } = await startBlog();
    const around = '長い文章 \r\n'.repeat(5715);
    const article = await draft({ body: `${around}teh${around}` });
    await edit(article, { edits: [{ old_text: 'teh', new_text: "$& $1 $$ $'" }] });
    expect((await call('get_article', { id: 1, max_chars: 1e6 })).body).toBe(`${around}$& $1 $$ $'${around}`);
  });

  test('old_text is found wherever it occurs once, however it repeats itself', () => {
    const text = (maxLength) => fc.string({ unit: fc.constantFrom('a', 'b'), minLength: 1, maxLength, size: 'max' });
    const property = fc.property(text(24), text(7), (body, old_text) => {
      const apply = () => applyEdits(body, [{ old_text, new_text: 'X' }]);
      if (!body.includes(old_text)) expect(apply).toThrow('matches nowhere');
      else if (body.indexOf(old_text) !== body.lastIndexOf(old_text)) expect(apply).toThrow('more than once');
      else expect(apply().body).toBe(body.replace(old_text, 'X'));
    });
    fc.assert(property, { seed: 5, numRuns: 3000 });
  });

  test('a long old_text that nearly matches everywhere matches nowhere', () => {
    const half = 'a'.repeat(50_000);
    expect(() => applyEdits(half.repeat(20), [{ old_text: `${half}b${half}`, new_text: '' }])).toThrow('nowhere');
  });

  test.each([
    ['matches twice', [['a', 'x']], 'edits[0]: old_text "a" matches more than once'],
    ['overlaps itself', [['aa', 'x']], 'more than once'],
    [
      'matches nowhere',
      [
        ['one', 'x'],
        ['three', 'y'],
      ],
      'edits[1]: old_text "three" matches nowhere',
    ],
    ['has other line endings', [['one\ntwo', 'x']], 'ends its lines with \\r\\n'],
    ['splits a character', [['\uD842', 'x']], 'surrogate'],
  ])('a batch in which one %s is refused whole', async (_, pairs, reason) => {
    const { draft, refusal, call } = await startBlog();
    await draft({ body: 'one\r\ntwo aaa 𠮷' });
    const edits = pairs.map(([old_text, new_text]) => ({ old_text, new_text }));
    expect(await refusal('update_article', { id: 1, base_revision: 1, title: 'New', edits })).toContain(reason);
    expect(await call('get_article', { id: 1 })).toMatchObject({ revision: 1, title: 'Hello' });
  });

  test('a refusal gives the count and the lines, or the nearest line', () => {
    const body = `サーバとサーバ\r\n\r\n${'前'.repeat(300)}データベースに接続します。${'後'.repeat(300)}\nサーバ`;
    const apply = (old_text) => () => applyEdits(body, [{ old_text, new_text: 'x' }]);
    expect(apply('サーバ')).toThrow('3 times, on lines 1, 4. Add the text around it, or set replace_all.');
    expect(apply('データベースへ接続します')).toThrow(/nearest is on line 3: "…前*データベースに接続します。後*…"/);
    expect(apply('まったく別の文')).toThrow(/changed\. No edit/);
  });

  test('replace_all leaves what already reads so, says what may not be meant, and changes nothing again', async () => {
    const { draft, edit, call } = await startBlog();
    const edits = [{ old_text: 'サーバ', new_text: 'サーバー', replace_all: true }];
    const first = await edit(await draft({ body: 'サーバとサーバー\n`サーバ` サーバント' }), { edits });
    expect((await call('get_article', { id: 1 })).body).toBe('サーバーとサーバー\n`サーバー` サーバーント');
    expect(first.warnings).toEqual([
      'edits[0] replaced 3, and left 1 that already read "サーバー".',
      expect.stringContaining('longer words: "サーバント"'),
      expect.stringContaining('code, names or URLs, on lines 2'),
    ]);
    expect(await edit(first, { edits })).toMatchObject({ revision: 2 });
  });

  test('replace_all agrees with replaceAll, and refuses a result far past the limit', () => {
    const text = (maxLength) => fc.string({ unit: fc.constantFrom('a', 'b'), minLength: 1, maxLength, size: 'max' });
    const property = fc.property(text(24), text(3), (body, old_text) => {
      fc.pre(body.includes(old_text));
      expect(applyEdits(body, [{ old_text, new_text: 'X', replace_all: true }]).body).toBe(
        body.replaceAll(old_text, 'X'),
      );
    });
    fc.assert(property, { seed: 5, numRuns: 500 });
    const growing = { old_text: 'a', new_text: 'b'.repeat(1e5), replace_all: true };
    expect(() => applyEdits('a '.repeat(1e4), [growing])).toThrow('over the limit');
  });

  test('fields that are left out stay, and a save that changes nothing adds no revision', async () => {
    const { draft, edit, call } = await startBlog();
    const fields = { summary: 'In short.', topics: ['a'], cover_image: 'https://example.com/a.png' };
    const second = await edit(await draft(fields), { title: 'Other' });
    expect(await call('get_article', { id: 1 })).toMatchObject({ ...fields, body: 'First words.' });
    const same = await edit(second, { title: 'Other' });
    expect([same.revision, same.warnings[0]]).toEqual([2, 'Nothing changed, so no revision was added.']);
    await edit(second, { summary: '', topics: [], cover_image: null });
    expect(await call('get_article', { id: 1 })).toMatchObject({ summary: '', topics: [], cover_image: null });
  });
});

test('bad input is refused with its cause', async () => {
  const { refusal, draft, call } = await startBlog();
  const table = `|${'a|'.repeat(200)}\n|${'-|'.repeat(200)}\n${'a\n'.repeat(200)}\n`;
  for (const [input, reason] of [
    [{ title: ' \n' }, 'title is empty'],
    [{ title: 'あ'.repeat(301) }, 'limit of 300 characters'],
    [{ body: 'a'.repeat(1_000_001) }, 'limit of 1,000,000 characters'],
    [{ body: 'a\0b' }, 'NUL'],
    [{ body: table.repeat(500) }, '400,000 Markdown elements'],
    [{ slug: '../admin' }, 'lowercase ASCII'],
    [{ topics: Array.from({ length: 31 }, (_, index) => `t${index}`) }, 'at most 30 topics'],
    [{ topics: ['a、b'] }, 'comma'],
    [{ topics: ['..'] }, 'only dots'],
    [{ cover_image: 'javascript:alert(1)' }, 'not the URL of an uploaded image'],
    [{ status: 'published' }, '"status"'],
  ]) {
    expect(await refusal('create_article', { title: 'a', body: 'b', ...input })).toContain(reason);
  }
  expect((await call('list_articles')).articles).toEqual([]);

  const base = { id: (await draft({ title: '𠮷'.repeat(300) })).id, base_revision: 1 };
  expect(await refusal('update_article', base)).toContain('Nothing to change');
  expect(await refusal('update_article', { ...base, body: '', edits: [{ old_text: 'a', new_text: '' }] })).toContain(
    'not both',
  );
  expect(await refusal('update_article', { ...base, id: 9, body: '' })).toContain('no article 9');
});
