import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { RINGI } from './support/command.ts';
import { GITHUB_TOKEN, REPOSITORY, startGitHub } from './support/github.ts';
import { workplace } from './support/host.ts';
import { scriptedModel } from './support/model.ts';
import { describeWith } from './support/needs.ts';
import { inTerminal } from './support/terminal.ts';

const ISSUE_URL = `https://github.com/${REPOSITORY}/issues/1`;
const readLog = [['logs__read_file', { path: 'app.log', tail: 20 }]];
const fileIssue = ([log]) => [
  [
    'github__create_issue',
    {
      title: "Checkout can't reach the database",
      body: `The log says:${/connect \S+ \S+/.exec(JSON.parse(log).text)}`,
    },
  ],
];
const giveUrl = (results) => `Filed ${JSON.parse(results.at(-1)).url}`;

const GUIDE = readFileSync(new URL('../docs/log-to-issue.md', import.meta.url), 'utf8');
const COMMANDS = [...GUIDE.matchAll(/^```sh\n(.*?)^```$/gms)].map(([, block]) => block);

async function setUp(...replies) {
  const [github, model] = [await startGitHub(), await scriptedModel(...replies)];
  const place = workplace(undefined, {
    GITHUB_TOKEN,
    GITHUB_API_URL: github.origin,
    RINGI_MODEL: 'openai-compatible:scripted',
    OPENAI_COMPATIBLE_BASE_URL: model.origin,
  });
  mkdirSync(join(place.cwd, 'bin'));
  symlinkSync(RINGI, join(place.cwd, 'bin/ringi'));
  Object.assign(place.env, { HOME: place.cwd, PATH: join(place.cwd, 'bin') + delimiter + process.env.PATH });
  const shell = async (script) =>
    (await promisify(execFile)('sh', ['-ec', `exec </dev/null\n${script}`], { cwd: place.cwd, env: place.env })).stdout;
  await shell(COMMANDS[0]);
  return { github, model, place, shell };
}

test("the guide's commands file an issue from a log", async () => {
  const { github, place, shell } = await setUp(readLog, fileIssue, giveUrl);
  expect(COMMANDS).toHaveLength(4);
  expect(place.read('.config/ringi/config.json')).not.toContain(GITHUB_TOKEN);
  expect(await shell(COMMANDS[1])).toMatch(/logs: no error.*github: no error.*search_issues answered.*ECONNREFUSED/s);
  expect(await shell(COMMANDS[2])).toBe(`Filed ${ISSUE_URL}\n`);
  expect(github.issues).toMatchObject([{ body: 'The log says:connect ECONNREFUSED db:5432' }]);
  expect(await shell(COMMANDS[3])).toMatch(/call +github\/create_issue +sent .*sequenceDiagram/s);
});

describeWith('tmux', 'in a real terminal', () => {
  test('a refusal leaves GitHub untouched, and an approval ends with the URL', async () => {
    const { github, model, place } = await setUp(readLog, fileIssue, 'I will not.', fileIssue, giveUrl);
    const { answer, sees, screen } = inTerminal(place, ['chat']);
    await answer('>', 'Look into this error and file an issue');
    await answer('y/c/a/f/b/s/l/sl/n:', 'n');
    await answer('Reason for the model (optional):', 'Not yet');
    await sees('I will not.');
    expect(github.exchanges).toEqual([]);
    for (const line of /^```\n(\? Call.*?)\n```$/ms.exec(GUIDE)[1].split('\n')) expect(screen()).toContain(line);

    await answer('>', 'Now do');
    await answer('y/c/a/f/b/s/l/sl/n:', 'y');
    await sees(`Filed ${ISSUE_URL}`);
    expect(github.exchanges.map(({ method }) => method)).toEqual(['POST']);
    expect(JSON.stringify(model.requests)).not.toContain(GITHUB_TOKEN);
  });
});
