import { describe, expect, test } from 'vitest';
import { EMPTY_CONTENT } from '../../../src/blog/articles/content.ts';
import { rewriteContent } from '../../../src/blog/articles/replacing/rewrite.ts';
import { startBlog } from '../../support/blog.ts';
import { onEachDatabase } from '../../support/needs.ts';

const RENAME = { old_text: 'サーバ', new_text: 'サーバー' };

const bodyOf = async (call, id, revision) => (await call('get_article', { id, revision })).body;

describe('in one text', () => {
  test.each([
    ['what already reads so', 'サーバとサーバー', RENAME, 'サーバーとサーバー'],
    ['a text that is added in front', 'Hub GitHub', { old_text: 'Hub', new_text: 'GitHub' }, 'GitHub GitHub'],
    ['a text that gets shorter', 'サーバーとサーバ', { old_text: 'サーバー', new_text: 'サーバ' }, 'サーバとサーバ'],
    ['signs of patterns', 'a.c abc', { old_text: 'a.c', new_text: '$&' }, '$& abc'],
    ['case and width', 'Go go Ｇｏ', { old_text: 'Go', new_text: 'X' }, 'X go Ｇｏ'],
    ['a link', '[サーバ](/サーバ) `サーバ`', RENAME, '[サーバー](/サーバ) `サーバ`'],
    ['included code', '[a](/サーバ) `サーバ`', { ...RENAME, include: ['code'] }, '[a](/サーバ) `サーバー`'],
    ['included URLs', '[a](/サーバ) `サーバ`', { ...RENAME, include: ['urls'] }, '[a](/サーバー) `サーバ`'],
    ['a marker', '- a-b\n\n:::note\nnote\n:::', { old_text: '-', new_text: 'ー' }, '- aーb\n\n:::note\nnote\n:::'],
    ['a phrase over code that it keeps', '`a` を使う', { old_text: '`a` を', new_text: '`a` も' }, '`a` も使う'],
    ['a phrase over code that it changes', '`a` を使う', { old_text: '`a` を', new_text: '`b` を' }, '`a` を使う'],
    ['an exception', 'サーバント サーバ', { ...RENAME, except: ['サーバント'] }, 'サーバント サーバー'],
    [
      'a host',
      '[pic.twitter.com/a](/a) on twitter.',
      { old_text: 'twitter', new_text: 'X' },
      '[pic.twitter.com/a](/a) on X.',
    ],
    [
      'names',
      'a.vim misc/vim vim-jp vim/emacs',
      { old_text: 'vim', new_text: 'Vim' },
      'a.vim misc/vim vim-jp Vim/emacs',
    ],
    ['included names', 'a.vim vim-jp', { old_text: 'vim', new_text: 'Vim', include: ['urls'] }, 'a.Vim Vim-jp'],
    ['a whole name', 'node.jsで node.js.', { old_text: 'node.js', new_text: 'Node.js' }, 'Node.jsで Node.js.'],
    ['alternatives', 'a and/or b', { old_text: 'and/or', new_text: 'or' }, 'a or b'],
    ['a Japanese path', 'https://a.test/サーバ のサーバ', RENAME, 'https://a.test/サーバ のサーバー'],
    ['other line endings', 'a\r\nb\r\n', { old_text: 'a\nb', new_text: 'a\n\nb' }, 'a\r\n\r\nb\r\n'],
  ])('%s', (_, body, replacement, expected) => {
    const once = rewriteContent({ ...EMPTY_CONTENT, body }, replacement).changes.body ?? body;
    expect(once).toBe(expected);
    expect(rewriteContent({ ...EMPTY_CONTENT, body: once }, replacement).count).toBe(0);
  });

  test('code in a title is left too', () => {
    expect(rewriteContent({ ...EMPTY_CONTENT, title: '`サーバ` とサーバ' }, RENAME).changes.title).toBe(
      '`サーバ` とサーバー',
    );
  });

  test('a Latin word runs over the signs that join it to more letters', () => {
    const body = 'Emacs/Vim と Vim-like と Vim. Then';
    const { words, example } = rewriteContent({ ...EMPTY_CONTENT, body }, { old_text: 'Vim', new_text: 'vi' });
    expect([words.map(({ word }) => word), example]).toEqual([['Emacs/Vim', 'Vim-like'], '… Vim-like と Vim. Then']);
  });

  test.each([
    ['an emptied emphasis', '旧です\n\n**旧**無料です', '', [3]],
    ['an emphasis that becomes a rule', '**旧**', '', [1]],
    ['an emptied link and heading', '[旧](/a)\n\n## 旧\n\n## 旧と新', '', [1, 3]],
    ['a new list', 'この旧\n\n旧', '1. 初版', [3]],
    ['a new cell', '旧\n\n|a|b|\n|-|-|\n|c|旧|', 'A | B', [5]],
    ['a broken link', '[旧](/a)', '新]', [1]],
    ['a word', '## 旧\r\n\r\n- **旧** と [旧](/a) `旧`', '新しい名前', []],
    ['a word between emphases', '**a** 旧 **b** と[a](/a)旧[b](/b)', '', []],
    ['code that is meant', 'この旧と **旧** と', '`new`', []],
  ])('the lines whose markup changes: %s', (_, body, new_text, lines) => {
    expect(rewriteContent({ ...EMPTY_CONTENT, body }, { old_text: '旧', new_text }).misreadLines).toEqual(lines);
  });
});

test('it shows examples, and warns of the house style and of changed markup', async () => {
  const { draft, edit, call } = await startBlog();
  const article = await draft({ body: 'これは基本的に無料。\n\n**基本的に**無料 README.github.md github-cli' });
  const dry = (old_text, new_text) => call('replace_text', { old_text, new_text, dry_run: true });
  expect(await dry('基本的に', '')).toMatchObject({
    examples: ['これは基本的に無料。'],
    markup_changed: [{ id: 1, line: 3 }],
  });
  expect((await dry('github', 'GitHub')).left).toMatchObject({ urls: { count: 1 }, names: { count: 1 } });
  expect((await dry('基本', '基本的')).message).toBe('Nothing to change: each match already reads as new_text.');
  expect((await dry('GITHUB', 'x')).message).toContain('Case and width must match.');

  const edits = [
    { old_text: '基本的に', new_text: '', replace_all: true },
    { old_text: 'github', new_text: 'GitHub', replace_all: true },
  ];
  const warnings = (await edit(article, { edits })).warnings.join(' ');
  expect(warnings).toContain('edits[0] changed how the Markdown is read, on lines 3.');
  expect(warnings).toContain('edits[1] also changed code, names or URLs, on lines 3.');

  expect((await dry('無料', '有料')).findings).toBeUndefined();
  for (const dry_run of [true, false]) {
    const { findings } = await call('replace_text', { old_text: '無料', new_text: 'ﾀﾀﾞ', dry_run });
    expect(findings).toEqual([{ text: 'ﾀﾀﾞ', suggestion: 'タダ', message: expect.any(String) }]);
  }
});

test("it changes a colleague's draft under review, and leaves their request pending", async () => {
  const { draft, published, ask, call, stateOf, secondAgent, signIn } = await startBlog();
  const colleague = await secondAgent();
  await colleague.call('create_article', { title: 'Theirs', body: 'サーバ' });
  const theirs = await colleague.call('publish_article', { id: 1, revision: 1 });
  const own = await ask(await draft({ body: 'サーバ' }));
  const beside = await call('delete_article', { id: 1, confirm_title: 'Theirs' });

  const result = await call('replace_text', RENAME);
  expect(result).toMatchObject({
    under_review: [1],
    ends_requests: [
      { id: 1, approval_id: beside.approval_id },
      { id: 2, approval_id: own.approval_id },
    ],
  });
  expect(await stateOf(beside)).toBe('superseded');
  expect(result.message).not.toContain('call publish_articles');
  const { state } = await colleague.call('get_approval', { approval_id: theirs.approval_id });
  expect([await bodyOf(call, 1), state, await stateOf(own)]).toEqual(['サーバー', 'pending', 'superseded']);
  const page = await (await signIn()).text(new URL(theirs.review_url).pathname);
  expect(page).toContain('Review revision 2 instead');

  await published({ body: 'サーバー' });
  expect((await call('replace_text', { old_text: 'サーバー', new_text: '機械' })).message).toContain(
    'call publish_articles with the entries of articles, except those in not_published or under_review.',
  );
});

onEachDatabase((database) => {
  test('a dry run says what the real one does, and what it leaves', async () => {
    const { draft, published, edit, ask, approve, call, stateOf } = await startBlog({ database });
    const body = 'サーバとサーバー、サーバントの話\n`サーバ` [a](/サーバ)\n\n## 題 {#サーバ}\n<!-- サーバ -->';
    await published({ title: 'サーバ', summary: 'ウェブサーバ', topics: ['サーバ'], body });
    const pending = await ask(await edit(await published({ body: '無' }), { body: 'サーバ' }));
    await draft({ kind: 'page', slug: 'about', body: 'サーバ' });
    await edit(await published({ body: 'サーバ' }), { body: '無' });
    await draft({ body: 'サーバ' });
    await approve(await call('delete_article', { id: 5, confirm_title: 'Hello' }));

    const dry = await call('replace_text', { ...RENAME, dry_run: true });
    expect(dry).toMatchObject({
      articles: [
        { id: 1, revision: 1, count: 5 },
        { id: 2, revision: 2, count: 1 },
        { id: 3, revision: 1, count: 1 },
      ],
      total: 7,
      with_unpublished_work: [2],
      not_published: [3],
      still_live: [4],
      ends_requests: [{ id: 2, approval_id: pending.approval_id }],
      longer_words: [
        { word: 'ウェブサーバ', count: 1 },
        { word: 'サーバント', count: 1, example: '…ーバとサーバー、サーバントの話' },
      ],
    });
    expect(dry.left).toEqual({
      already_so: { count: 1 },
      code: { count: 1, places: [{ id: 1, line: 2 }] },
      urls: { count: 1, places: [{ id: 1, line: 2 }] },
      markup: { count: 1, places: [{ id: 1, line: 4 }] },
      topics: { count: 1, places: [{ id: 1, field: 'topics' }] },
    });
    expect([await bodyOf(call, 1), await stateOf(pending)]).toEqual([body, 'pending']);

    const input = { ...RENAME, except: ['サーバント'] };
    const real = await call('replace_text', input);
    expect(real).toMatchObject({ total: 6, left: { except: { count: 1 } }, changed_in_words: ['ウェブサーバ'] });
    expect(real.articles.map(({ revision }) => revision)).toEqual([2, 3, 2]);
    expect(await call('get_article', { id: 1 })).toMatchObject({
      title: 'サーバー',
      summary: 'ウェブサーバー',
      topics: ['サーバ'],
      live_revision: 1,
      body: 'サーバーとサーバー、サーバントの話\n`サーバ` [a](/サーバ)\n\n## 題 {#サーバ}\n<!-- サーバー -->',
    });
    expect([await bodyOf(call, 5), await stateOf(pending)]).toEqual(['サーバ', 'superseded']);
    expect(await call('replace_text', input)).toMatchObject({ articles: [], total: 0, still_live: [1, 4] });
  });

  test('it finds texts that the search indexes fold away or lack', async () => {
    const { published, call } = await startBlog({ database });
    await published({ body: 'ｶﾞ e\u0301 a  b <!-- メモ -->\n\n\n"100%"' });
    for (const old_text of ['ｶ', 'e', '  ', 'メ', '\n\n\n', '"100%"']) {
      const { total } = await call('replace_text', { old_text, new_text: 'x', on: 'live', dry_run: true });
      expect(total, old_text).toBe(old_text === 'e' ? 2 : 1);
    }
  });

  test('it changes nothing if one article cannot be saved', async () => {
    const { blog, draft, call, refusal } = await startBlog({ database });
    await draft({ body: 'サーバ' });
    await draft({ title: `${'長'.repeat(297)}サーバ` });
    await draft({ body: 'サーバ' });
    expect(await refusal('replace_text', RENAME)).toContain('because of article 2: The title is over the limit');
    let saves = 0;
    blog.onRecord.push(async () => {
      if (++saves === 2) throw new Error('The disk is full.');
    });
    await refusal('replace_text', { ...RENAME, ids: [1, 3] });
    expect([saves, await bodyOf(call, 1), await bodyOf(call, 3)]).toEqual([2, 'サーバ', 'サーバ']);
  });
});

test('on: live gives only what readers need, and publishes no unfinished work', async () => {
  const { draft, published, edit, ask, approve, call, reader, stateOf } = await startBlog();
  const unfinished = await ask(await edit(await published({ slug: 'a', body: 'サーバ' }), { body: 'サーバ 書きかけ' }));
  await approve(
    await ask(await edit(await published({ body: 'サーバ' }), { body: 'サーバ 予約' }), '2999-01-01T00:00:00Z'),
  );
  await edit(await published({ body: '無' }), { body: 'サーバ' });
  await draft({ body: 'サーバ' });

  const input = { ...RENAME, on: 'live' };
  const result = await call('replace_text', input);
  expect(result).toMatchObject({ total: 3, drafts_changed: [1], drafts_not_changed: [3, 4] });
  expect(result.articles).toEqual([
    { id: 1, revision: 3, count: 1 },
    { id: 2, revision: 3, count: 1 },
    { id: 2, revision: 4, count: 1, scheduled: true },
  ]);
  const again = await call('replace_text', input);
  expect(again).toMatchObject({ articles: [], waiting: result.articles.map(({ id, revision }) => ({ id, revision })) });

  await approve(await call('publish_articles', { articles: result.articles }));
  const page = await reader.text('/articles/a');
  expect([page.includes('サーバー'), page.includes('書きかけ')]).toEqual([true, false]);
  expect([await bodyOf(call, 1), await bodyOf(call, 3), await bodyOf(call, 4)]).toEqual([
    'サーバー 書きかけ',
    'サーバ',
    'サーバ',
  ]);
  expect(await call('get_article', { id: 2 })).toMatchObject({
    live_revision: 3,
    scheduled_revision: 4,
    body: 'サーバー 予約',
  });
  expect(await stateOf(unfinished)).toBe('pending');
  expect((await call('list_revisions', { id: 1 })).revisions.map(({ based_on, fix_of }) => [based_on, fix_of])).toEqual(
    [
      [2, undefined],
      [1, 1],
      [undefined, undefined],
      [undefined, undefined],
    ],
  );
});

test('it names the links that a changed heading breaks', async () => {
  const { published, call, origin } = await startBlog();
  await published({ slug: 'a', body: '[上](#サーバの設定) [下](#残る)\n\n## サーバの設定\n\n## サーバ {#残る}' });
  const encoded = `${origin}/articles/a#${encodeURIComponent('サーバの設定')}`;
  await published({ body: `[他](https://example.com/articles/a#サーバの設定) [己](#サーバの設定)\n${encoded}` });
  const result = await call('replace_text', { ...RENAME, dry_run: true });
  expect(result.broken_links).toEqual([
    { id: 1, line: 1, link: '#サーバの設定', new_anchor: 'サーバーの設定' },
    { id: 2, line: 2, link: encoded, new_anchor: 'サーバーの設定' },
  ]);
  // The second keeps its own id, and loses the one that it would have on Zenn.
  expect(result.message).toContain('the anchor of 2 headings');
});

test('renaming a word in 91 places of 12 articles takes three calls and under 6,000 characters', async () => {
  const { published, call, approve } = await startBlog();
  for (let index = 0; index < 12; index++)
    await published({ body: `${'このサーバを再起動します。\n\n'.repeat(index < 7 ? 8 : 7)}\`サーバ\` のサーバー` });
  let characters = 0;
  async function measured(tool, input) {
    const result = await call(tool, input);
    characters += JSON.stringify(input).length + JSON.stringify(result).length;
    return result;
  }
  await measured('replace_text', { ...RENAME, on: 'live', dry_run: true });
  const { articles, total } = await measured('replace_text', { ...RENAME, on: 'live' });
  await approve(await measured('publish_articles', { articles }));
  expect([articles.length, total]).toEqual([12, 91]);
  expect(characters).toBeLessThan(6000);
  expect((await call('list_articles', { query: 'サーバを', in: 'live' })).articles).toEqual([]);
});

test('bad input is refused with its cause, and so are more than 200 articles', async () => {
  const { draft, call, refusal } = await startBlog();
  for (let index = 0; index < 201; index++) await draft({ slug: `a${index}`, body: 'サーバ' });
  for (const [input, reason] of [
    [{ new_text: 'サーバ' }, 'are the same'],
    [{ old_text: 'a'.repeat(1001) }, 'limit of 1,000'],
    [{ old_text: '\uD842' }, 'surrogate'],
    [{ new_text: '\0' }, 'NUL'],
    [{ except: ['クライアント'] }, 'has to contain old_text'],
    [{ ids: [] }, 'ids: '],
    [{ ids: [1, 999] }, '999'],
  ]) {
    expect(await refusal('replace_text', { ...RENAME, ...input }), reason).toContain(reason);
  }
  const ids = JSON.parse(/at most 200 articles.*(\[.*\])/.exec(await refusal('replace_text', RENAME))[1]);
  const result = await call('replace_text', { ...RENAME, ids });
  expect(JSON.stringify(result).length).toBeLessThanOrEqual(10_000);
  expect([result.total, (await call('replace_text', RENAME)).total]).toEqual([200, 1]);
});
