import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { authenticateToken } from '../../src/accounts/tokens/authentication.ts';
import { addComment, replyToComment } from '../../src/approvals/comments/comments.ts';
import { rename } from '../../src/blog/publishing/public-name.ts';
import { problemOf } from '../support/forms.ts';
import { onEachDatabase } from '../support/needs.ts';
import { pageOf, startTeam } from '../support/team.ts';

const BODY = ['# 見出し', '', '最初の段落です。', '', '二番目の**大事な**段落です。', '', '最後の段落です。'].join(
  '\n',
);

async function start(options, body = BODY) {
  const site = await startTeam({ aoki: 'writer', sato: 'editor' }, options);
  const request = await site.aoki.propose({ body });
  const comments = async (which = request) => (await site.read(which)).comments;
  return { ...site, request, comments };
}

onEachDatabase((database) => {
  test("an app reads and answers a comment, its words are marked as an app's, and only a person resolves", async () => {
    const { aoki, sato, request, comments } = await start({ database });
    await sato.comment(request, { line: 3, text: '<b>根拠</b>は？' });
    await sato.reject(request);
    const [{ id }] = await comments();
    for (const _retry of [1, 2])
      await aoki.app.call('reply_to_comment', { comment_id: id, text: '解決しました\u202E' });
    await aoki.browser.post(`${pageOf(request)}/comments/${id}/reply`, { text: '私も確認しました' });
    expect(await comments()).toEqual([
      {
        id,
        line: 3,
        quote: '最初の段落です。',
        text: '<b>根拠</b>は？',
        author: 'sato',
        resolved: false,
        replies: [
          { text: '解決しました\u202E', author: 'aoki', by_app: 'Claude' },
          { text: '私も確認しました', author: 'aoki' },
        ],
      },
    ]);
    expect(await sato.see(request)).toMatch(
      /&lt;b&gt;根拠.* app aoki through the token “ Claude ”.*解決しました&lt;U\+202E&gt; aoki · /,
    );
    expect(await aoki.see('/admin/articles/1'), 'in the editor').toMatch(/From the reviewers.*line 3.*根拠/);

    for (const [verb, resolved] of [
      ['resolve', true],
      ['reopen', false],
    ]) {
      await sato.browser.post(`${pageOf(request)}/comments/${id}/${verb}`);
      expect(await comments(), verb).toMatchObject([{ resolved }]);
    }
  });

  test('comments follow their text into the next round, or say that it is gone, and outlive their article', async () => {
    const { aoki, sato, request, comments } = await start({ database });
    await sato.comment(request, { line: 3, text: 'removed' });
    await sato.comment(request, { selected: '大事な段落', text: 'edited around' });
    await sato.comment(request, { line: 7, text: 'moved' });
    await sato.comment(request, { field: 'title', text: 'on the title' });
    const body = ['最後の段落です。', '', '新しい行', '', '# 見出し', '', 'これは**大事な**段落でした。'].join('\r\n');
    await aoki.app.call('update_article', { id: 1, base_revision: 1, body, title: 'New' });
    const next = await aoki.app.call('publish_article', { id: 1, revision: 2 });
    expect(await comments(next)).toMatchObject([
      { line: null, gone: true, quote: '最初の段落です。' },
      { line: 7, quote: '大事な段落' },
      { line: 1, quote: '最後の段落です。' },
      { field: 'title', line: null, gone: true, quote: 'Hello' },
    ]);
    expect((await sato.see(next)).match(/has since been changed or removed/g)).toHaveLength(2);

    await sato.browser.post('/admin/trash/1');
    await sato.browser.post('/admin/trash/empty', { id: 1 });
    expect(await comments(next)).toMatchObject(Array(4).fill({ gone: true }));
    expect(await sato.see(next)).toContain('on the title');
  });
});

test("the difference numbers its lines as the app's body does, private notes included", async () => {
  const { sato, request } = await start({}, '<!-- a\nb -->one\n\n[//]: # (c)\ntwo <!-- d -->\n\nthree');
  const lines = [
    ...(await sato.browser.text(pageOf(request))).matchAll(/data-line="(\d+)"[^>]*><\/button><ins>(\w+)/g),
  ];
  expect(lines.map(([, line, text]) => `${line} ${text}`)).toEqual(['2 one', '5 two', '7 three']);
});

test('a comment that was typed while the app saved again is kept, on the text that its writer saw', async () => {
  const { aoki, sato, request, comments } = await start();
  await aoki.app.call('update_article', { id: 1, base_revision: 1, body: `前置き\n\n${BODY}` });
  const next = await aoki.app.call('publish_article', { id: 1, revision: 2 });
  for (const _click of [1, 2]) await sato.comment(request, { line: 3, text: 'late' });
  expect(await comments(next)).toMatchObject([{ line: 5, quote: '最初の段落です。', text: 'late' }]);
});

test.each([
  ['a blank line', { line: 2, text: '残す' }, 'line', 'no text on that line'],
  ['a line past the end', { line: 99, text: '残す' }, 'line', 'no text on that line'],
  ['no text', { text: ' ' }, 'text', 'is empty'],
  ['too much text', { text: '残'.repeat(2001) }, 'text', 'over the limit'],
])('a comment with %s comes back with its text and the message', async (_, fields, field, message) => {
  const { sato, request, comments } = await start();
  const html = await (await sato.comment(request, fields)).text();
  expect(problemOf(html)).toEqual({ field, message: expect.stringContaining(message) });
  expect(html).toContain(`\n${fields.text}</textarea>`);
  expect(await comments()).toEqual([]);
});

test('an app is told of a comment that does not exist, and cannot answer one on a request that is not about an article', async () => {
  const { aoki, sato, blog } = await start();
  expect(await aoki.app.refusal('reply_to_comment', { comment_id: 'cmt_0', text: 'a' })).toContain(
    'There is no comment',
  );
  const { id } = await rename(blog, aoki.person, 'Other');
  const comment_id = await addComment(blog, sato.person, { id, text: 'Why?' });
  expect(await aoki.app.refusal('reply_to_comment', { comment_id, text: 'a' })).toContain('There is no approval');
});

test('many comments come in results of the usual size, and an app cannot use up the room of people', async () => {
  const { aoki, sato, blog, request, token, origin } = await start();
  const texts = Array.from({ length: 12 }, (_, index) => `${index}${'あ'.repeat(1500)}`);
  const ids = [];
  for (const text of texts) ids.push(await addComment(blog, sato.person, { id: request.approval_id, text }));
  const agent = await authenticateToken(blog, token, 'blog', origin);
  for (let count = 0; count < 300; count++) {
    await replyToComment(blog, agent, ids[0], `reply ${count}`);
    // SQLite answers at once. With no turn for timers, the server would close the app's idle connection just as it is used.
    await setImmediate();
  }
  expect(await aoki.app.refusal('reply_to_comment', { comment_id: ids[0], text: 'more' })).toContain('may have 300');
  await replyToComment(blog, sato.person, ids[0], 'Stop.');

  const read = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const result = await aoki.app.call('get_approval', { approval_id: request.approval_id, cursor });
    expect(JSON.stringify(result).length).toBeLessThan(10_000);
    read.push(...result.comments);
    cursor = result.next_cursor;
  }
  expect(read.map(({ text }) => text)).toEqual(texts);
  expect(read[0].earlier_replies + read[0].replies.length).toBe(301);
  expect(read[0].replies.at(-1).text).toBe('Stop.');
});

test('a prompt has the app work through the comments of a request that it completes', async () => {
  const { aoki, request } = await start();
  const { client } = aoki.app;
  const name = 'address_comments';
  const { completion } = await client.complete({
    ref: { type: 'ref/prompt', name },
    argument: { name: 'approval_id', value: 'apr' },
  });
  expect(completion.values).toEqual([request.approval_id]);
  const textFor = async (input) => (await client.getPrompt({ name, arguments: input })).messages[0].content.text;
  expect(await textFor({ approval_id: request.approval_id })).toMatch(
    new RegExp(`${request.approval_id}.*get_approval.*reply_to_comment.*publish_article`, 's'),
  );
  expect(await textFor({})).toContain('list_approvals');
  await expect(textFor({ approval_id: 'apr_0' })).rejects.toThrow('There is no approval');
});
