// The guide "From a log file to a GitHub issue", with two more servers and the rest of the host's commands.
import { expect } from 'vitest';
import { folderWith } from '../../support/files.ts';
import { REPOSITORY } from '../../support/github.ts';
import { raw } from '../../support/host.ts';
import { inTerminal } from '../../support/terminal.ts';
import { named } from './cases.ts';

export const LOG_LINE = '09:14:02 ERROR checkout failed: connect ECONNREFUSED db:5432';
export const READ_LOG = ['logs__read_file', { path: 'app.log' }];

async function logIn(place, server) {
  const { output, finished } = place.start(['login', server]);
  await expect.poll(() => output.stderr).toMatch(/Sign in at \S+\n/);
  await fetch(/Sign in at (\S+)/.exec(output.stderr)[1]);
  expect(await finished).toMatchObject({ code: 0 });
}

async function addServers(place, remote, url) {
  folderWith({ 'logs/app.log': `${LOG_LINE}\n` }, place.cwd);
  await place.run(['add', 'logs', '--trusted', '--', 'ringi', 'files', 'logs']);
  const variables = ['GITHUB_TOKEN', 'GITHUB_API_URL'].flatMap((name) => ['-e', `${name}=\${${name}}`]);
  await place.run(['add', 'github', ...variables, '--', 'ringi', 'issues', REPOSITORY]);
  const { command, args } = raw({ tools: ['echo', 'other'] });
  await place.run(['add', '--scope', 'project', 'notes', '--', command, ...args]);
  await place.run(['add', '--transport', 'http', '--scope', 'user', remote, url]);
}

/** Answers the next question, whichever keys the release offers beside this one. */
async function choose({ screen, answer }, key) {
  const prompt = () => screen().split('\n').at(-1).trim();
  await expect.poll(() => (prompt().endsWith('/n:') ? 'a question' : screen())).toBe('a question');
  await answer(prompt(), key);
}

/** Approves the folder's file, and allows two tools and their flows for good. */
async function chat(place, { model, github }, title) {
  model.add(
    [READ_LOG],
    [['notes__echo', { text: 'メモ' }]],
    [['github__create_issue', { title, body: LOG_LINE }]],
    '起票しました。',
  );
  const terminal = inTerminal(place, place.noted(['chat']));
  const { answer, sees } = terminal;
  await sees('Use the servers in');
  await choose(terminal, 'y');
  await answer('>', 'エラーを調べて起票して');
  await sees('Call notes/echo?');
  await choose(terminal, 'b');
  await sees('Call github/create_issue?');
  await choose(terminal, 'b');
  await sees('起票しました。');
  expect(github.issues.at(-1)).toMatchObject({ title, body: LOG_LINE });

  for (const [command, shown] of Object.entries({
    '/servers': /logs 3 tools/,
    '/tools': /github\/add_comment\(/,
    '/prompts': /\/github:bug_report/,
    '/resources': /@logs:file:/,
    '/permissions': /\d\. .*flow logs.{1,3}github/,
    '/usage': /\/usage\n.*tokens/,
    '/help': /\/exit +\w/,
    '/clear': /new conversation\./,
  })) {
    await answer('>', command);
    await named(command, () => sees(shown));
  }
  await answer('>', '/exit');
  await sees('exited 0');
}

async function runPrompts(place, model) {
  model.add([READ_LOG], [['notes__other']], '断られました。');
  const denied = await place.attempt(['run', '調べて'], '差分です');
  expect(denied, 'with a denied call').toMatchObject({ code: 3, stdout: expect.stringContaining('断られました。') });

  model.add([['notes__other']], '呼びました。');
  const flags = ['--resume', '--allow', 'notes/*', '--allow-flow', 'logs:notes', '--max-turns', '5', '--timeout', '90'];
  expect(await place.run(['run', 'もう一度', ...flags])).toContain('呼びました。');
  expect(JSON.stringify(model.requests.at(-1).messages), 'piped input, resumed').toContain('差分です');
  expect(model.results().at(-1)).toBe('other got {}');
}

/** Leaves four servers, a sign-in, saved permissions, and a conversation each of `chat` and `run`. */
export async function useHost(place, standIns, { label, url }) {
  const remote = `remote-${label}`;
  await named('add', () => addServers(place, remote, url));

  await named('login and logout', async () => {
    await logIn(place, remote);
    await place.run(['logout', remote]);
    expect((await place.attempt(['call', `${remote}/save`])).stderr).toContain(`ringi login ${remote}`);
    await logIn(place, remote);
  });

  await named('chat', () => chat(place, standIns, `決済の障害 ${label}`));

  await named('tools', async () => {
    const { tools } = JSON.parse(await place.run(['tools', '--json']));
    expect(tools.map(({ server, name }) => `${server}/${name}`)).toEqual(
      expect.arrayContaining(['logs/read_file', 'github/create_issue', 'notes/echo', `${remote}/save`]),
    );
  });

  await named('call', async () => {
    expect(await place.run(['call', 'logs/read_file', '{"path": "app.log", "tail": 20}'])).toContain(LOG_LINE);
    const result = JSON.parse(await place.run(['call', 'notes/echo', '-', '--json'], '{"a":1}'));
    expect(result.content).toEqual([{ type: 'text', text: 'echo got {"a":1}' }]);
  });

  await named('doctor', async () => {
    const { servers, model } = JSON.parse(await place.run(['doctor', '--json', '--timeout', '90']));
    expect(servers.map(({ name }) => name)).toEqual(expect.arrayContaining(['logs', 'github', 'notes', remote]));
    expect(servers[0].findings[0]).toMatchObject({ layer: expect.any(String), severity: 'info' });
    expect(model.ok).toBe(true);
    await place.run(['doctor', '--call', 'github/get_issue', '--arguments', '{"number": 1}', '--timeout', '90']);
    expect(standIns.github.exchanges.at(-1).path).toContain('/issues/1');
  });

  await named('run', () => runPrompts(place, standIns.model));

  await named('trace', async () => {
    expect(await place.run(['trace'])).toMatch(/logs\/read_file.*notes\/other/s);
    expect(await place.run(['trace', '--mermaid'])).toMatch(/^sequenceDiagram/);
  });
}
