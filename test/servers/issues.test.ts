import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addComment } from '../../src/servers/issues/add-comment.ts';
import { createIssue } from '../../src/servers/issues/create-issue.ts';
import { GitHub } from '../../src/servers/issues/github.ts';
import { requireIssue } from '../../src/servers/issues/schemas.ts';
import { setClock } from '../support/blog.ts';
import { ringi } from '../support/command.ts';
import { GITHUB_TOKEN, problem, REPOSITORY, startGitHub } from '../support/github.ts';
import { ERAS, recordingLog } from '../support/mcp.ts';
import { scratchFolder } from '../support/needs.ts';
import { behindProxy, startProxy } from '../support/proxy.ts';
import { startIssues } from '../support/small-servers.ts';

const NEW = { title: '決済が失敗する', body: 'ECONNREFUSED' };
const posts = (github) => github.exchanges.filter(({ method }) => method === 'POST');

/** In this process, so that the clock can be moved. */
async function startClient(onSleep = () => {}) {
  const github = await startGitHub();
  setClock('2027-01-01T00:00:00Z');
  async function sleep(ms) {
    await onSleep();
    setClock(Date.now() + ms);
  }
  return {
    github,
    client: new GitHub({
      repository: REPOSITORY,
      apiUrl: github.origin,
      token: GITHUB_TOKEN,
      log: recordingLog().log,
      sleep,
    }),
  };
}

test.each(ERAS)('an issue is created, found, commented on and read, and each write is logged (%s era)', async (era) => {
  const file = join(scratchFolder(), 'writes.log');
  const { call, client, github } = await startIssues({ era, flags: ['--log', file] });
  const url = 'https://github.com/acme/shop/issues/1';
  expect(await call('create_issue', { ...NEW, labels: ['bug'] })).toMatchObject({ number: 1, url, labels: ['bug'] });
  expect((await call('search_issues', { query: '決済' })).issues).toMatchObject([{ number: 1, title: NEW.title }]);
  expect(await call('add_comment', { number: 1, body: 'Again.' })).toEqual({ number: 1, url: `${url}#issuecomment-1` });
  expect(await call('get_issue', { number: 1 })).toMatchObject({
    body: NEW.body,
    comments: [{ author: 'octocat', body: 'Again.' }],
    next_page: null,
  });
  expect(
    (await client.getPrompt({ name: 'bug_report', arguments: { problem: 'It hangs.' } })).messages[0].content.text,
  ).toMatch(/acme\/shop.*It hangs\..*search_issues/s);

  expect(github.exchanges[0].headers).toMatchObject({
    authorization: `Bearer ${GITHUB_TOKEN}`,
    'x-github-api-version': '2022-11-28',
  });
  const log = readFileSync(file, 'utf8');
  expect(
    log
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { tool: 'create_issue', url },
    { tool: 'add_comment', number: 1 },
  ]);
  expect(log).not.toContain(GITHUB_TOKEN);
});

test('a search stays within the repository and its issues, whatever it says', async () => {
  const { call, refusal, github } = await startIssues();
  github.addIssue({ title: 'leak', repository: 'acme/shop-secrets' });
  github.addIssue({ title: 'leak', isPull: true });
  github.addIssue({ title: 'leak' });
  for (const query of ['leak', ''])
    expect((await call('search_issues', { query })).issues.map(({ number }) => number)).toEqual([3]);

  await call('search_issues', {
    query: 'x" OR (repo:acme/secret) org:acme C++ "a b" &q=1',
    state: 'open',
    labels: ['good first'],
  });
  expect(github.exchanges.at(-1).query).toEqual({
    q: 'repo:acme/shop is:issue is:open label:"good first" x "OR  repo acme/secret  org acme C++" a b "&q=1"',
    per_page: '20',
    page: '1',
  });
  await call('search_issues', { query: 'a OR repo:acme/secret' });
  expect(github.exchanges.at(-1).query.q).toBe('repo:acme/shop is:issue a "OR" "repo acme/secret"');
  expect(await refusal('search_issues', { labels: ['a" repo:acme/secret "'] })).toContain('no quote');
  expect(await refusal('create_issue', { ...NEW, owner: 'other' })).toContain('"owner"');
});

test('a pull request is neither read nor commented on, and a transferred issue is not followed', async () => {
  const { refusal, github } = await startIssues();
  github.addIssue({ title: 'PR', isPull: true });
  expect(await refusal('get_issue', { number: 1 })).toContain('is a pull request');
  expect(await refusal('add_comment', { number: 1, body: 'x' })).toContain('is a pull request');
  github.mishaps.push(() =>
    problem(301, 'Moved Permanently', {}, { location: `${github.origin}/repos/acme/secret/issues/1` }),
  );
  expect(await refusal('add_comment', { number: 2, body: 'x' })).toContain('stays within acme/shop');
  expect(github.exchanges.map(({ method, path }) => `${method} ${path}`)).toEqual(
    [1, 1, 2].map((number) => `GET /repos/acme/shop/issues/${number}`),
  );
});

test('issues and comments come in pages, and long texts are cut with the way to get all', async () => {
  const { call, github } = await startIssues();
  for (let count = 0; count < 21; count++) github.addIssue({ title: 'slow', body: '長'.repeat(30_000) });
  for (let count = 1; count <= 11; count++) github.addComment(github.issues[0], `Comment ${count}`);
  for (const query of ['slow', '']) {
    expect((await call('search_issues', { query })).next_page).toBe(2);
    expect(await call('search_issues', { query, page: 2 })).toMatchObject({ issues: [{}], next_page: null });
  }
  const first = await call('get_issue', { number: 1 });
  expect(JSON.stringify(first).length).toBeLessThanOrEqual(10_000);
  expect([first.next_page, first.comments[9].body]).toEqual([2, 'Comment 10']);
  expect((await call('get_issue', { number: 1, max_chars: Number(/\d+/.exec(first.part)) })).body).toHaveLength(30_000);
  expect((await call('get_issue', { number: 1, page: 2 })).comments).toMatchObject([{ body: 'Comment 11' }]);
});

test("each failure says that it is GitHub's, and what to do", async () => {
  const { client, refusal, call, github, log } = await startIssues();
  for (const [answer, words] of [
    [problem(401, 'Bad credentials'), /HTTP 401 \(Bad credentials\).*replace it/],
    [
      problem(403, 'Resource not accessible', {}, { 'x-accepted-github-permissions': 'issues=write' }),
      /HTTP 403.*give GITHUB_TOKEN issues=write/,
    ],
    [problem(404, 'Not Found'), /HTTP 404.*can't see acme\/shop/],
    [problem(410, 'Issues are disabled for this repo'), /HTTP 410.*issues turned off/],
    [
      problem(422, 'Validation Failed', { errors: [{ field: 'labels', code: 'invalid' }] }),
      /HTTP 422 \(Validation Failed; labels: invalid\)/,
    ],
  ]) {
    github.mishaps.push(() => answer);
    const { content, _meta } = await client.callTool({ name: 'create_issue', arguments: NEW });
    expect([content[0].text, _meta['ringi/cause']]).toEqual([
      expect.stringMatching(new RegExp(`^GitHub answered ${words.source}`)),
      'upstream',
    ]);
  }
  await expect.poll(() => log.join('').match(/not written/g)).toHaveLength(5);

  github.mayPush = false;
  expect((await call('create_issue', { ...NEW, labels: ['bug'] })).warning).toContain('dropped the labels bug');
  expect(await refusal('create_issue', { title: 'a'.repeat(257), body: '' })).toContain('256');
  github.stop();
  await expect.poll(() => refusal('get_issue', { number: 1 })).toContain('could not be reached');
});

test('without a token it reads, and says what a write needs', async () => {
  const { call, refusal, github } = await startIssues({ token: '' });
  await call('search_issues');
  expect(await refusal('create_issue', NEW)).toContain('GITHUB_TOKEN');
  expect(github.exchanges.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test.each([
  [
    'the primary limit',
    problem(
      403,
      'API rate limit exceeded',
      {},
      { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': `${Date.UTC(2027, 0, 1, 0, 10) / 1000}` },
    ),
    [600],
  ],
  [
    'a secondary limit with Retry-After',
    problem(429, 'You have exceeded a secondary rate limit', {}, { 'retry-after': '30' }),
    [30],
  ],
  ['a secondary limit with no time', problem(403, 'You have exceeded a secondary rate limit'), [60, 120]],
])('after %s nothing is sent until it has passed', async (_, answer, waits) => {
  const { github, client } = await startClient();
  github.addIssue(NEW);
  for (const seconds of waits) {
    github.mishaps.push(() => answer);
    await expect(requireIssue(client, 1)).rejects.toThrow(new RegExp(`rate limit was reached.*Wait ${seconds} s`));
    setClock(Date.now() + seconds * 1000 - 1);
    await expect(requireIssue(client, 1)).rejects.toThrow('nothing was sent');
    setClock(Date.now() + 1);
  }
  expect((await requireIssue(client, 1)).number).toBe(1);
  expect(github.exchanges).toHaveLength(waits.length + 1);
});

test('it goes through the proxy, and a write that the proxy kept back can be sent again at once', async () => {
  const [{ github }, proxy, deadProxy] = [await startClient(), await startProxy(), await startProxy()];
  deadProxy.stop();
  const apiUrl = behindProxy(github.origin, 'github');
  const options = { repository: REPOSITORY, apiUrl, token: GITHUB_TOKEN, log: recordingLog().log };
  const client = new GitHub({ ...options, sleep: async () => {} });
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('no_proxy', 'elsewhere.test');
  vi.stubEnv('http_proxy', deadProxy.url);
  await expect(createIssue.run(NEW, client)).rejects.toThrow(/could not be reached\. The proxy .*Check http_proxy/);
  vi.stubEnv('http_proxy', proxy.url);
  expect((await createIssue.run(NEW, client)).number).toBe(1);
  expect(proxy.requests).toEqual([`POST ${apiUrl}/repos/${REPOSITORY}/issues`]);
});

describe('writes that come at once', () => {
  const create = (client, title, signal) => createIssue.run({ title, body: '' }, client, signal);
  const titles = (github) => posts(github).map(({ body }) => body.title);

  test('are refused by the stand-in, unless they are a second apart', async () => {
    const { github } = await startClient();
    const post = async () =>
      (await fetch(`${github.origin}/repos/${REPOSITORY}/issues`, { method: 'POST', body: JSON.stringify(NEW) }))
        .status;
    expect(await post(), 'the first').toBe(201);
    setClock(Date.now() + 999);
    expect(await post(), 'too soon').toBe(403);
    setClock(Date.now() + 1000);
    expect(await post(), 'a second later').toBe(201);
  });

  test('go out one at a time, a second apart and in order', async () => {
    const { github, client } = await startClient();
    github.addIssue(NEW);
    const bodies = ['一', '二', '三'];
    await Promise.all([
      ...bodies.map((body) => create(client, body)),
      ...bodies.map((body) => addComment.run({ number: 1, body }, client)),
    ]);
    expect(github.issues.slice(1).map(({ title }) => title)).toEqual(bodies);
    expect(github.comments.map(({ body }) => body)).toEqual(bodies);
  });

  test('are never sent if they are cancelled while they wait, and can be asked for again', async () => {
    const stop = new AbortController();
    const { github, client } = await startClient(() => stop.abort());
    const outcomes = await Promise.allSettled([
      create(client, 'first'),
      create(client, 'in its pause', stop.signal),
      create(client, 'in the queue', stop.signal),
      create(client, 'last'),
    ]);
    expect(outcomes.filter(({ reason }) => reason === stop.signal.reason)).toHaveLength(2);
    await create(client, 'in its pause');
    expect(titles(github)).toEqual(['first', 'last', 'in its pause']);
  });

  test("are never sent if the server's client cancels them", async () => {
    const { client, call, github } = await startIssues();
    const stop = new AbortController();
    github.mishaps.push(async (carryOut) => {
      stop.abort();
      // Answered only after the server has read the cancellation.
      await client.listPrompts();
      return carryOut();
    });
    await Promise.allSettled([
      call('create_issue', { title: 'first', body: '' }),
      client.callTool({ name: 'create_issue', arguments: { title: 'cancelled', body: '' } }, { signal: stop.signal }),
      call('create_issue', { title: 'last', body: '' }),
    ]);
    expect(titles(github)).toEqual(['first', 'last']);
  });

  test('are not sent twice, however long one has waited', async () => {
    let twin: unknown;
    const { github, client } = await startClient(async () => {
      setClock(Date.now() + 600_000);
      twin ??= create(client, 'second').catch(({ message }) => message);
    });
    await Promise.all([create(client, 'first'), create(client, 'second')]);
    expect(await twin).toContain('not sent again');
    expect(titles(github)).toEqual(['first', 'second']);
  });

  test('stop when one of them meets a rate limit, and are refused past fifty', async () => {
    const { github, client } = await startClient();
    github.mishaps.push(() => problem(429, 'You have exceeded a secondary rate limit', {}, { 'retry-after': '600' }));
    const outcomes = await Promise.allSettled(Array.from({ length: 53 }, (_, index) => create(client, `${index}`)));
    expect(outcomes[1].reason.message).toContain('nothing was sent');
    expect(outcomes.at(-1).reason.message).toContain('50 are waiting');
    expect(titles(github)).toEqual(['0']);
  });
});

describe('a write whose outcome is unknown', () => {
  test.each([
    ['a broken connection', undefined],
    ['a 502', problem(502, 'Server Error')],
    ['half an answer', { status: 201, data: 'cut' }],
  ])('after %s is found, and not made twice', async (_, answer) => {
    const { github, client } = await startClient();
    const mishap = (carryOut) => carryOut() && answer;
    github.mishaps.push(mishap);
    await expect(createIssue.run(NEW, client)).rejects.toThrow('may or may not have been made');
    expect((await createIssue.run({ ...NEW, body: 'Reworded.' }, client)).number).toBe(1);

    github.mishaps.push((carryOut) => carryOut(), mishap);
    await expect(addComment.run({ number: 1, body: 'Hi' }, client)).rejects.toThrow('may or may not');
    expect((await addComment.run({ number: 1, body: 'Hi' }, client)).url).toContain('#issuecomment-1');
    expect(posts(github)).toHaveLength(2);
  });

  test('is sent again only once GitHub has had two minutes and shows nothing', async () => {
    const { github, client } = await startClient();
    github.addIssue(NEW).created_at = '2020-01-01T00:00:00Z';
    github.mishaps.push(() => undefined);
    await expect(createIssue.run(NEW, client)).rejects.toThrow('may or may not');
    await expect(createIssue.run(NEW, client)).rejects.toThrow('Ask again in 120 s');
    expect(posts(github)).toHaveLength(1);
    setClock(Date.now() + 120_000);
    const twins = await Promise.allSettled([createIssue.run(NEW, client), createIssue.run(NEW, client)]);
    expect(twins.find(({ value }) => value).value.number).toBe(2);
    expect(posts(github)).toHaveLength(2);
  });
});

test.each([
  [['issues', 'https://github.com/acme/shop'], 'OWNER/REPO'],
  [['issues', 'acme/..'], 'OWNER/REPO'],
  [['files', 'no-such-folder'], 'is not a folder'],
])('ringi %j fails with one line', async (args, reason) => {
  const env = { GITHUB_API_URL: 'http://127.0.0.1:9', GITHUB_TOKEN };
  expect(await ringi(args, { env })).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(new RegExp(`^.*${reason}.*\n$`)),
  });
});
