import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { launch, press, seriousFindings, submitCredentials } from '../support/browser.ts';
import { RINGI } from '../support/command.ts';
import { connectApp } from '../support/gateway.ts';
import { serveIn } from '../support/gateway-command.ts';
import { GITHUB_TOKEN, REPOSITORY, startGitHub } from '../support/github.ts';
import { workplace } from '../support/host.ts';
import { describeWith } from '../support/needs.ts';

const SERVERS = {
  logs: { command: 'ringi', args: ['files', 'logs'], trusted: true },
  github: { command: 'ringi', args: ['issues', REPOSITORY], env: { GITHUB_TOKEN: `\${GITHUB_TOKEN}` }, trusted: true },
};
const LOG_LINE = '2026-12-31T09:14:07Z ERROR checkout failed: connect ECONNREFUSED db:5432';
const ISSUE_URL = `https://github.com/${REPOSITORY}/issues/1`;
const PHONE = { viewport: { width: 390, height: 844 } };
const PASTED_LINE = /^claude mcp add --transport http --scope user \S+ (\S+) --header "Authorization: Bearer (\S+)"$/;

function prepareFolder(github) {
  const place = workplace(undefined, { GITHUB_TOKEN });
  // A server inherits few of the gateway's variables, so its entry has to name the stand-in.
  const env = { ...SERVERS.github.env, GITHUB_API_URL: github.origin };
  place.write('servers.json', { mcpServers: { ...SERVERS, github: { ...SERVERS.github, env } } });
  place.write('logs/app.log', `2026-12-31T09:14:02Z INFO started\n${LOG_LINE}\n`);
  mkdirSync(join(place.cwd, 'bin'));
  symlinkSync(RINGI, join(place.cwd, 'bin/ringi'));
  place.env.PATH = join(place.cwd, 'bin') + delimiter + process.env.PATH;
  return place;
}

function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')).join('\n');
}

async function checkOnPhone(page, name) {
  expect(await seriousFindings(page), name).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(PHONE.viewport.width);
  expect(await page.content(), name).not.toContain(GITHUB_TOKEN);
}

describeWith('chromium', 'from a file of servers', () => {
  test('an app reads a log and asks for an issue, which is filed when a person approves on a phone', async () => {
    const github = await startGitHub();
    const place = prepareFolder(github);
    const gateway = await serveIn(place, ['gateway', 'servers.json']);
    expect(gateway.output.stdout).toMatch(/logs: (\d+) tools, \1 passed\n +github: \d+ tools, .*\d+ held/);

    const { newPage, complaints } = await launch();
    const desk = await newPage();
    await desk.goto(gateway.link);
    await submitCredentials(desk, 'Create admin');
    await press(desk, 'Create token');
    const [, url, token] = PASTED_LINE.exec(await desk.getByText('claude mcp add').textContent());
    expect(url).toBe(`${gateway.origin}/api/gateway`);

    const app = await connectApp(gateway.origin, token);
    const listed = await app.client.listTools();
    const log = await app.call('logs__read_file', { path: 'app.log', tail: 1 });
    expect(log.text).toContain(LOG_LINE);
    const issue = { title: "Checkout can't reach the database", body: `The log says:\n\n    ${LOG_LINE}` };
    const request = await app.hold('github__create_issue', issue);
    const waiting = app.read(request, 50);

    const phone = await newPage(PHONE);
    await phone.goto(request.review_url);
    await submitCredentials(phone, 'Sign in');
    await phone.waitForURL(request.review_url);
    const shown = await phone.locator('main').innerText();
    for (const part of ['Claude Code', 'github', 'create_issue', issue.title, LOG_LINE]) expect(shown).toContain(part);
    await checkOnPhone(phone, 'the pending request');
    expect(github.exchanges).toEqual([]);

    await press(phone, 'Approve');
    const answer = await waiting;
    expect(answer).toMatchObject({ outcome: 'succeeded', result: { structuredContent: { url: ISSUE_URL } } });

    await phone.goto(request.review_url);
    await phone.getByText('Its result').click();
    expect(await phone.locator('main').innerText()).toContain(ISSUE_URL);
    await checkOnPhone(phone, 'the request with its result');
    await phone.goto(`${gateway.origin}/admin/servers`);
    expect(await phone.locator('main').textContent()).toMatch(/logs.*read_file.*github.*create_issue/s);
    await checkOnPhone(phone, 'the Servers page');
    await phone.goto(`${gateway.origin}/admin/audit`);
    expect(await phone.locator('main').textContent()).toMatch(/create_issue.*read_file/s);
    await checkOnPhone(phone, 'the audit log');
    expect(complaints).toEqual([]);

    gateway.child.kill('SIGTERM');
    const printed = await gateway.finished;
    expect(github.issues).toMatchObject([issue]);
    expect(github.exchanges).toMatchObject([{ method: 'POST', headers: { authorization: `Bearer ${GITHUB_TOKEN}` } }]);
    const stored = filesIn(place.cwd);
    expect(stored).toContain(ISSUE_URL);
    for (const [name, seen] of Object.entries({ listed, log, request, answer, printed, stored }))
      expect(JSON.stringify(seen).includes(GITHUB_TOKEN), `the GitHub token is in ${name}`).toBe(false);
  });
});
