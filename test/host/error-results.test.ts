import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { explainErrorResult } from '../../src/host/connections/tools.ts';
import { published, textResult } from '../support/host.ts';
import { connect } from '../support/mcp.ts';
import { scratchFolder } from '../support/needs.ts';

const ADVICE = {
  arguments: ['tool', /^Change the arguments/],
  missing: ['tool', /name exists/],
  credentials: ['upstream', /credentials/],
  waiting: ['upstream', /^Wait/],
  service: ['upstream', /is running/],
  none: ['tool', /^Go by what it says\.$/],
};

function expectAdvice(result, kind) {
  const [layer, fix] = ADVICE[kind];
  const [{ text }] = result.content;
  expect(explainErrorResult({ secrets: [] }, result), text).toMatchObject({
    layer,
    message: expect.stringContaining(text),
    fix: expect.stringMatching(fix),
  });
}

test.each([
  ['Request failed with status code 401', 'credentials'],
  ['{\n  "status": 401\n}', 'credentials'],
  ['API key is required', 'credentials'],
  ['認証に失敗しました', 'credentials'],
  ['ＡＰＩキーが見つかりません', 'credentials'],
  ['429 Too Many Requests', 'waiting'],
  ['レート制限を超えました', 'waiting'],
  ['connect ECONNREFUSED 127.0.0.1:5432', 'service'],
  ['fetch failed', 'service'],
  ['データベースに接続できませんでした', 'service'],
  ['ファイルが見つかりません: 議事録.md', 'missing'],
  ['Order 401 not found', 'missing'],
  ['引数が不正です: 金額', 'arguments'],
  ['在庫が足りません（残り 503 個）', 'none'],
  ['Invalid token at line 3', 'none'],
  ['', 'none'],
])('the error %j gets the advice: %s', (text, kind) => expectAdvice(textResult(text), kind));

test("server-filesystem's errors get no advice about credentials, whatever the arguments say", async () => {
  const folder = scratchFolder();
  const { client } = await connect(
    new StdioClientTransport({ ...published('filesystem', folder), stderr: 'ignore' }),
    'legacy',
  );
  const path = join(folder, 'note.txt');
  await client.callTool({ name: 'write_file', arguments: { path, content: 'メモ' } });
  for (const [name, input, kind] of [
    ['read_text_file', { path: join(folder, 'unauthorized.txt') }, 'missing'],
    ['read_text_file', {}, 'arguments'],
    ['read_text_file', { path: folder }, 'none'],
    ['read_text_file', { path: scratchFolder() }, 'none'],
    ['edit_file', { path, edits: [{ oldText: 'HTTP 401', newText: '' }] }, 'none'],
  ])
    expectAdvice(await client.callTool({ name, arguments: input }), kind);
});

test("the cause that one of Ringi's servers names counts before its words", () => {
  const named = (cause) => ({ ...textResult('HTTP 401'), _meta: { 'ringi/cause': cause } });
  expectAdvice(named('forbidden'), 'none');
  expectAdvice(named('invalid'), 'arguments');
  expect(explainErrorResult({ secrets: [] }, named('upstream')).layer).toBe('upstream');
});
