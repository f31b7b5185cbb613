import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect } from 'vitest';
import { folderWith } from '../../support/files.ts';
import { GITHUB_TOKEN, REPOSITORY, startGitHub } from '../../support/github.ts';
import { connect } from '../../support/mcp.ts';
import { named } from './cases.ts';

async function connectTo(release, { installed, cwd, env, noted }, args, era) {
  const transport = new StdioClientTransport({
    command: installed,
    args: noted(args),
    cwd,
    env: { ...env, HOME: cwd },
    stderr: 'ignore',
  });
  return release.watch(await connect(transport, era));
}

async function useFiles(release) {
  const place = release.place();
  folderWith({ 'app.log': '起動\nERROR 接続できません\n終了\n', '.env': 'A=1', '.nvmrc': '20' }, place.cwd);
  const { call, refusal, client } = await connectTo(release, place, ['files', '.', '--include', '.nvmrc'], 'legacy');

  const { entries, next_cursor } = await call('list_files', { recursive: true });
  expect({ paths: entries.map(({ path }) => path), next_cursor }).toEqual({
    paths: ['.nvmrc', 'app.log'],
    next_cursor: null,
  });
  expect((await call('read_file', { path: 'app.log', tail: 1 })).text).toBe('終了\n');
  const { matches } = await call('search_files', { query: 'error', name: '*.log' });
  expect(matches).toMatchObject([{ path: 'app.log', line: 2, offset: 7 }]);
  expect((await call('read_file', { path: 'app.log', offset: 7, max_lines: 1 })).text).toBe('ERROR 接続できません\n');
  await refusal('read_file', { path: '.env' });
  expect((await client.readResource({ uri: 'file:///app.log' })).contents[0].text).toContain('起動');
  await client.close();
}

async function useIssues(release) {
  const github = await startGitHub();
  const place = release.place({ GITHUB_API_URL: github.origin, GITHUB_TOKEN });
  const { call, client } = await connectTo(release, place, ['issues', REPOSITORY, '--log', 'writes.log'], 'modern');

  const issue = await call('create_issue', { title: '決済が失敗する', body: 'ログの通りです。', labels: ['bug'] });
  expect(issue).toMatchObject({ number: 1, url: `https://github.com/${REPOSITORY}/issues/1` });
  // GitHub wants writes a second apart, and 0.1 leaves that to its caller.
  await setTimeout(1100);
  expect((await call('add_comment', { number: 1, body: '再現しました。' })).url).toContain('#issuecomment-1');
  expect(await call('search_issues', { query: '決済' })).toMatchObject({ issues: [{ number: 1 }], next_page: null });
  expect(await call('get_issue', { number: 1 })).toMatchObject({
    body: 'ログの通りです。',
    comments: [{ body: '再現しました。' }],
  });
  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toContain('bug_report');
  expect(readFileSync(join(place.cwd, 'writes.log'), 'utf8')).toContain(issue.url);
  await client.close();
}

export async function useSmallServers(release) {
  await named('ringi files', () => useFiles(release));
  await named('ringi issues', () => useIssues(release));
}
