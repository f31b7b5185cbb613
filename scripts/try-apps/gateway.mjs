// An app reads a log and asks for an issue through the gateway, a person approves, and the app gives the issue's URL.
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { startModel } from './model.mjs';
import { RINGI, startRingi } from './ringi.mjs';

const ORIGIN = 'http://127.0.0.1:3001';
const GITHUB_TOKEN = 'dummy-github-token';
const ERROR = /connect ECONNREFUSED db:5432/;
const REVIEW_URL = /http:\/\/127\.0\.0\.1:3001\/admin\/approvals\/[\w-]+/;
const ISSUE_URL = /https:\/\/github\.com\/acme\/shop\/issues\/\d+/;
const APPROVED = 'I have approved it now.';

/** As much of GitHub as it takes to file an issue. */
async function startGitHub(issues) {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end();
    if (request.headers.authorization !== `Bearer ${GITHUB_TOKEN}`) return response.writeHead(401).end();
    const number = issues.length + 1;
    const html_url = `https://github.com/acme/shop/issues/${number}`;
    issues.push({ ...(await json(request)), number, html_url, state: 'open', labels: [] });
    response.writeHead(201, { 'content-type': 'application/json' }).end(JSON.stringify(issues.at(-1)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

export async function startGateway() {
  const issues = [];
  const cwd = join(process.env.HOME, 'gateway');
  for (const folder of ['bin', 'logs']) mkdirSync(join(cwd, folder), { recursive: true });
  symlinkSync(RINGI, join(cwd, 'bin/ringi'));
  writeFileSync(join(cwd, 'logs/app.log'), `ERROR checkout failed: ${ERROR.source}\n`);
  const githubEnv = { GITHUB_TOKEN: `\${GITHUB_TOKEN}`, GITHUB_API_URL: await startGitHub(issues) };
  const mcpServers = {
    logs: { command: 'ringi', args: ['files', 'logs'], trusted: true },
    github: { command: 'ringi', args: ['issues', 'acme/shop'], env: githubEnv, trusted: true },
  };
  writeFileSync(join(cwd, 'servers.json'), JSON.stringify({ mcpServers }));
  const env = { PATH: `${join(cwd, 'bin')}:${process.env.PATH}`, HOME: cwd, GITHUB_TOKEN };
  return { issues, person: await startRingi(['gateway', 'servers.json'], ORIGIN, { cwd, env }) };
}

/** The model knows the error, the link and the URL only from what the app shows it. */
function nextStep([log, held, approval], request, title) {
  if (!log) return { tool: 'logs__read_file', input: { path: 'app.log' } };
  if (!held) return { tool: 'github__create_issue', input: { title, body: `The log says: ${ERROR.exec(log)}` } };
  if (!request.includes(APPROVED)) return { text: `Please approve ${REVIEW_URL.exec(held)}` };
  const approval_id = /approval_id \W*([\w-]+)/.exec(held)?.[1];
  if (!approval) return { tool: 'get_approval', input: { approval_id, wait_seconds: 50 } };
  return { text: `Filed ${ISSUE_URL.exec(approval)}` };
}

export async function fileIssue(app, trial, { issues, person }) {
  const title = `Asked for by ${app.name}`;
  const filed = () => issues.filter((issue) => issue.title === title);
  let shown = [];
  let hasSeenToken = false;
  const model = await startModel((results, request) => {
    if (results.length) shown = results;
    hasSeenToken ||= request.includes(GITHUB_TOKEN);
    return nextStep(results, request, title);
  });
  function check(isMet, problem) {
    if (!isMet) throw new Error(`${problem} The model was shown:\n${shown.join('\n')}`);
  }

  const pastedLine = await person.createToken(app.name, 'gateway');
  const [, url, token] = /(\S+) --header "Authorization: Bearer (\S+)"/.exec(pastedLine);
  const say = await app.connectToGateway({ ...trial, model, pastedLine, url, token });
  const question = await say('Look into the error in app.log, and file an issue.', { resume: false });
  const reviewUrl = REVIEW_URL.exec(question.split('Please approve')[1])?.[0];
  check(reviewUrl, 'The app gave no link.');
  check(!filed().length, 'The issue was filed before its approval.');

  await person.approve(reviewUrl);
  const answer = await say(APPROVED, { resume: true });
  check(filed().length === 1, `${filed().length} issues were filed.`);
  check(ERROR.test(filed()[0].body), "The issue lacks the log's error.");
  check(answer.includes(`Filed ${filed()[0].html_url}`), "The app did not give the issue's URL.");
  check(!hasSeenToken, 'The model was shown the GitHub token.');
}
