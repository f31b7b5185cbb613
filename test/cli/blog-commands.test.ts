import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { EMAIL, newLocation, PASSWORD } from '../support/blog.ts';
import { ringi, ringiServe } from '../support/command.ts';
import { visitor } from '../support/http.ts';
import { connectOverHttp, postMessage } from '../support/mcp.ts';
import { onEachDatabase, scratchFolder } from '../support/needs.ts';

const credentials = { email: EMAIL, password: PASSWORD };
const oneLineFailure = (pattern) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^[^\n]*${pattern}[^\n]*\n$`)),
});

async function serveWithToken(database) {
  const location = await newLocation(database);
  const where = location.database ? ['--database', location.database] : ['--data', location.data];
  const server = await ringiServe(where);
  const run = (args, input) => ringi([...args, ...where], { input });
  expect((await run(['admin', 'add', EMAIL, '--name', '編集部', '--password-stdin'], PASSWORD)).code).toBe(0);
  const { stdout } = await run(['token', 'add', EMAIL, '--name', 'laptop\u001B[2J']);
  expect(stdout).toMatch(/^ringi_[\w-]{43}\n$/);
  return { ...server, where, run, token: stdout.trim(), endpoint: `${server.origin}/api/mcp` };
}

onEachDatabase((database) => {
  test('admins and tokens are managed while the server runs', async () => {
    const { run, token, endpoint, origin } = await serveWithToken(database);
    expect((await postMessage(endpoint, token)).status).toBe(200);
    expect((await run(['token', 'list'])).stdout).toMatch(/\n1 +editor@example.com +write +active .*Z +laptop \[2J\n$/);
    const forGateway = (await run(['token', 'add', EMAIL, '--for', 'gateway'])).stdout.trim();
    expect((await postMessage(endpoint, forGateway)).status, 'a gateway token at the blog').toBe(401);
    expect((await run(['token', 'list'])).stdout).toMatch(/\n2 +editor@example.com +gateway:write +active /);
    await run(['token', 'revoke', '1']);
    expect((await postMessage(endpoint, token)).status).toBe(401);

    // As a Windows editor saves it.
    await run(['admin', 'password', 'Editor@Example.com', '--password-stdin'], '\uFEFFanother password\r\n');
    expect((await visitor(origin).post('/admin/sign-in', credentials)).status).toBe(401);
    expect((await visitor(origin).post('/admin/sign-in', { email: EMAIL, password: 'another password' })).status).toBe(
      303,
    );
    await run(['admin', 'add', 'next@example.com', '--password-stdin'], PASSWORD);
    await run(['admin', 'disable', EMAIL]);
    expect((await run(['admin', 'list'])).stdout).toMatch(/editor@example.com +disabled +owner +編集部/);
  });

  test('an acknowledged write survives SIGKILL', async () => {
    const { child, finished, endpoint, token, where } = await serveWithToken(database);
    await (await connectOverHttp(endpoint, token)).call('create_article', { title: 'a', body: '残る' });
    child.kill('SIGKILL');
    await finished;
    const { call } = await connectOverHttp(`${(await ringiServe(where)).origin}/api/mcp`, token);
    expect((await call('get_article', { id: 1 })).body).toBe('残る');
  });
});

test('the setup link creates one admin, once, and only the latest link works', async () => {
  const cwd = scratchFolder();
  const stale = new URL((await ringiServe([], { cwd })).link).search;
  const { origin, link } = await ringiServe([], { cwd });
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(existsSync(join(cwd, 'ringi-data', 'ringi.db'))).toBe(true);
  expect((await visitor(origin).post(`/admin/setup${stale}`, credentials)).status).toBe(403);
  expect((await visitor(origin).post(link, { ...credentials, password: 'short' })).status).toBe(400);

  const racers = ['a', 'b', 'c'].map((name) =>
    visitor(origin).post(link, { ...credentials, email: `${name}@example.com` }),
  );
  expect((await Promise.all(racers)).map(({ status }) => status).toSorted()).toEqual([303, 403, 403]);
  expect((await ringiServe([], { cwd })).link).toMatch(/\/admin$/);
});

test('SIGTERM finishes open requests, a waiting get_approval among them', async () => {
  const { child, finished, endpoint, token, origin } = await serveWithToken();
  const { call } = await connectOverHttp(endpoint, token);
  await call('create_article', { title: 'a', body: '$①\\errmessage{forged}$' });
  const { approval_id } = await call('publish_article', { id: 1, revision: 1 });
  const message = (name, input) => ({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name, arguments: input },
  });
  const waiting = await postMessage(endpoint, token, message('get_approval', { approval_id, wait_seconds: 50 }));

  const slow = request(endpoint, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      expect: '100-continue',
    },
  });
  await once(slow, 'continue');
  child.kill('SIGTERM');
  await expect
    .poll(() =>
      fetch(origin, { headers: { connection: 'close' } }).then(
        () => 'open',
        () => 'closed',
      ),
    )
    .toBe('closed');
  const [response] = await once(
    slow.end(JSON.stringify(message('create_article', { title: 'late', body: '' }))),
    'response',
  );
  expect(await text(response)).toContain('"title":"late"');
  expect(await waiting.text()).toContain('"state":"pending"');
  const { code, stderr } = await finished;
  expect(code).toBe(0);
  // No error, and none of what KaTeX would print of the formula.
  for (const line of stderr.trim().split('\n')) expect(JSON.parse(line)).toMatchObject({ msg: 'request', status: 200 });
});

test('serve takes its flags from the environment', async () => {
  const env = {
    RINGI_URL: 'https://blog.example',
    RINGI_RATE_LIMIT: '1',
    RINGI_TRUST_PROXY: '1',
    RINGI_DATA: scratchFolder(),
  };
  const { link, output } = await ringiServe([], { env });
  expect(link).toMatch(/^https:\/\/blog\.example\/admin\/setup/);
  expect(existsSync(join(env.RINGI_DATA, 'ringi.db'))).toBe(true);
  const endpoint = `http://127.0.0.1:${/port (\d+)/.exec(output.stdout)[1]}/api/mcp`;
  const statuses = [];
  for (const last of [1, 1, 2]) {
    statuses.push((await postMessage(endpoint, 'guess', undefined, { 'x-forwarded-for': `192.0.2.${last}` })).status);
  }
  expect(statuses).toEqual([401, 429, 401]);
});

test('what goes wrong gets one clear line and a failing exit', async () => {
  const cwd = scratchFolder();
  const { port } = new URL((await ringiServe([], { cwd })).origin);
  writeFileSync(join(cwd, 'file'), '');
  writeFileSync(join(cwd, 'ringi.db'), 'This is not a database, whatever its name says.');
  for (const [args, reason, input] of [
    [['serve', '--port', port], `Port ${port} on 127.0.0.1 is already in use`],
    [['serve', '--data', 'file/data'], 'Cannot use the data folder .*file/data'],
    [['serve', '--data', '.'], 'not a database'],
    [['serve', '--port', 'http'], 'whole number'],
    [['serve', '--url', 'https://example.com/blog'], 'no path'],
    [['serve', '--host', '0.0.0.0'], 'also give --url'],
    [['serve', '--data', 'a', '--database', 'b'], 'not both'],
    [['admin', 'list', '--data', 'typo'], 'There is no blog in'],
    [['admin', 'add', EMAIL], '--password-stdin'],
    [['admin', 'add', EMAIL, '--password-stdin'], '10 to 128 characters', 'short'],
    [['admin', 'add', EMAIL, '--password-stdin'], 'not UTF-8', Buffer.from('a long café password', 'latin1')],
    [['admin', 'add', 'editor', '--password-stdin'], 'not an email address', PASSWORD],
    [['token', 'add', EMAIL], 'There is no admin'],
    [['token', 'add', EMAIL, '--days', 'ever'], '1 to 3650'],
    [['token', 'revoke', '7'], 'There is no token 7'],
  ]) {
    expect(await ringi(args, { cwd, input }), args.join(' ')).toEqual(oneLineFailure(reason));
  }
});

test.each(['', 'serve', 'admin', 'admin add', 'token add', 'token revoke'])('ringi %s --help', async (command) => {
  const { code, stdout } = await ringi([...command.split(' ').filter(Boolean), '--help']);
  expect([code, stdout]).toEqual([0, expect.stringContaining(`Usage: ringi ${command}`)]);
});

test('the list of commands fits 80 columns', async () => {
  const lines = (await ringi(['--help'])).stdout.split('\n');
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
  expect(lines).toContainEqual(expect.stringMatching(/^ +add +add a server/));
});
