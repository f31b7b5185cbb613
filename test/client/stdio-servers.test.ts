import { describe, expect, test } from 'vitest';
import { isAlive, raw, sdk, workplace } from '../support/host.ts';
import { ERAS } from '../support/mcp.ts';
import { answer, scriptedServer, scriptOf } from '../support/scripted-server.ts';

test.each([
  ['prints log lines on stdout', { stdout: 'Starting...\n{"level":"info"}\n', noise: 'debug\n' }],
  ['writes 256 KB to stderr before it answers', { floodsStderr: true }],
  ['exits on any first message but initialize', { exitsOnProbe: true }],
  ['never answers the probe', { ignores: ['server/discover'] }],
])('a server that %s can be called', async (_, behaviour) => {
  const outcome = await workplace({ a: raw(behaviour) }).ringi(['call', 'a/echo', '{"word":"認証"}']);
  expect(outcome).toEqual({ code: 0, stdout: 'echo got {"word":"認証"}\n', stderr: '' });
});

test('a probe that cost a restart is not sent the next time', async () => {
  const place = workplace({ a: raw({ exitsOnProbe: true, record: 'log' }) });
  await place.toolNames();
  await place.toolNames();
  expect(place.received('log', 'server/discover')).toHaveLength(1);
  expect(place.received('log', 'initialize')).toHaveLength(2);
});

test('a server that is missing, crashes or hangs is named with its reason, and the others work', async () => {
  const { names, stderr, code } = await workplace({
    missing: { command: 'no-such-program' },
    crashing: {
      ...raw({ stderr: 'bad token hunter2-secret\n\u001B[2J', exits: 3 }),
      env: { API_TOKEN: 'hunter2-secret' },
    },
    hung: { ...raw({ ignores: ['server/discover', 'initialize'] }), startupTimeout: 2000 },
    good: raw(),
  }).toolNames();
  expect([code, names]).toEqual([1, ['good/echo']]);
  expect(stderr).toContain('missing [launch] The command no-such-program was not found on PATH.');
  expect(stderr).toMatch(/crashing \[launch\] .* exited with code 3 .*\n.*\n +bad token \*\*\*\n +<U\+001B>\[2J/);
  expect(stderr).toContain('hung [connect] The server did not answer within 2 s.');
});

test('servers start in parallel', async () => {
  const { command, args } = raw();
  const waitsFor = (own, other) => ({
    command: 'sh',
    args: ['-c', `touch ${own}; until [ -e ${other} ]; do sleep 0.1; done; exec "$@"`, 'sh', command, ...args],
  });
  expect((await workplace({ a: waitsFor('a', 'b'), b: waitsFor('b', 'a') }).toolNames()).names).toEqual([
    'a/echo',
    'b/echo',
  ]);
});

test.each([
  ['by itself', undefined, 0],
  ['by Ctrl-C', 'SIGINT', 130],
  ['by SIGTERM', 'SIGTERM', 143],
])('no process is left when the host ends %s', async (_, signal, code) => {
  const place = workplace({ a: raw({ tools: ['echo', 'hang'], grandchild: 'pid', record: 'log' }) });
  const { child, finished } = place.start(['call', signal ? 'a/hang' : 'a/echo']);
  await expect.poll(() => place.received('log', 'tools/call')).toHaveLength(1);
  if (signal) {
    expect(isAlive(place.read('pid'))).toBe(true);
    child.kill(signal);
  }
  expect((await finished).code).toBe(code);
  await expect.poll(() => [place.read('pid'), place.received('log')[0].started].map(isAlive)).toEqual([false, false]);
  expect(place.received('log', 'notifications/cancelled')).toHaveLength(signal ? 1 : 0);
});

test('a server that saves 1.4 s after its stdin closes keeps its write, whether or not it ran a tool', async () => {
  const saving = (saves) =>
    scriptedServer('stdio', scriptOf('legacy', { saves, 'call save': answer({ content: [] }) }));
  const place = workplace({ called: await saving('called'), idle: await saving('idle') });
  expect((await place.run(['--allow', '*'], [['called__save']])).code).toBe(0);
  expect({ called: place.read('called'), idle: place.read('idle') }).toEqual({ called: 'saved\n', idle: 'saved\n' });
});

test('a server gets a short safe list of variables, a proxy that has no password, and those that its own entry names', async () => {
  const env = {
    ANTHROPIC_API_KEY: 'dummy',
    MINE: 'mine',
    THEIRS: 'theirs',
    LANG: 'ja_JP.UTF-8',
    HTTPS_PROXY: 'http://127.0.0.1:9',
    HTTP_PROXY: 'http://me:secret@127.0.0.1:9',
    no_proxy: 'a.test',
  };
  const place = workplace(
    {
      a: { ...raw({ tools: ['env'] }), env: { TOKEN: `\${MINE}`, NO_PROXY: 'b.test' } },
      b: { ...raw(), env: { T: `\${THEIRS}` } },
    },
    env,
  );
  const { __CF_USER_TEXT_ENCODING: _addedByMacOs, ...seen } = JSON.parse((await place.ringi(['call', 'a/env'])).stdout);
  expect(seen).toEqual({
    HOME: place.cwd,
    PATH: process.env.PATH,
    LANG: 'ja_JP.UTF-8',
    TOKEN: 'mine',
    HTTPS_PROXY: env.HTTPS_PROXY,
    NO_PROXY: 'b.test',
  });
});

describe('listing', () => {
  test('gets every page, and notices a cursor that comes again', async () => {
    const tools = ['a', 'b', 'c'];
    const { names, stderr } = await workplace({
      paged: raw({ tools, pageSize: 1 }),
      looping: raw({ tools, pageSize: 1, loops: true }),
    }).toolNames();
    expect(names).toEqual(['paged/a', 'paged/b', 'paged/c', 'looping/a', 'looping/b']);
    expect(stderr).toMatch(/^! looping \[discovery\] tools\/list gave the cursor "1" again.*\n.*Fix.*\n$/);
  });

  test('asks only for what the server declared', async () => {
    const place = workplace({ a: raw({ capabilities: {}, record: 'log' }) });
    expect((await place.run([])).code).toBe(0);
    expect(place.received('log').flatMap(({ method }) => method ?? [])).toEqual([
      'server/discover',
      'initialize',
      'notifications/initialized',
    ]);
    expect(place.received('log', 'initialize')[0].params.capabilities).not.toHaveProperty('roots');
  });

  test.each([
    [600_000, 1],
    [0, 3],
  ])('with a cache hint of %i ms happens %i times in three turns', async (ttlMs, times) => {
    const place = workplace({ a: raw({ record: 'log', answers: { 'tools/list': { result: { tools: [], ttlMs } } } }) });
    await place.run([], [['none']], [['none']]);
    expect(place.received('log', 'tools/list')).toHaveLength(times);
  });

  test.each(ERAS)('shows a tool that was added and announced (%s era)', async (era) => {
    const { toolNames, results } = await workplace({ a: sdk(era) }).run(
      ['--allow', 'a/*'],
      [['a__grow']],
      [['a__grown']],
    );
    expect(toolNames(0)).not.toContain('a__grown');
    expect(toolNames(1)).toContain('a__grown');
    expect(results()).toEqual(['grew', 'I am new']);
  });
});

test('progress keeps a call alive past its timeout, and silence ends it', async () => {
  const place = workplace({ a: raw({ tools: ['slow', 'hang'], record: 'log' }) });
  expect((await place.ringi(['call', 'a/slow', '{"steps":18}', '--timeout', '3'])).stdout).toBe(
    'slow got {"steps":18}\n',
  );
  expect(await place.ringi(['call', 'a/hang', '--timeout', '1'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('[tool] The server did not answer within 1 s'),
  });
  expect(place.received('log', 'notifications/cancelled')).toHaveLength(1);
});

test('a server that dies in a call starts again, and that call is not sent again unasked', async () => {
  const place = workplace({ a: raw({ tools: ['die', 'echo'], record: 'log' }) });
  const { results, code } = await place.run(['--allow', 'a/*'], [['a__die']], [['a__die'], ['a__echo']]);
  expect(results()).toEqual([
    expect.stringMatching(/exited with code 7.*may have been carried out/s),
    expect.stringContaining('not sent again unasked'),
    'echo got {}',
  ]);
  expect(place.received('log', 'tools/call').map(({ params }) => params.name)).toEqual(['die', 'echo']);
  expect(code).toBe(3);
});

describe('call', () => {
  const results = { fail: { isError: true, content: [{ type: 'text', text: 'No such row.' }] } };
  const twoServers = () =>
    workplace({
      a: { ...raw({ tools: ['echo', 'fail', 'hidden'], results }), disabledTools: ['hid*'] },
      b: raw({ record: 'b' }),
    });

  test('prints the result on stdout, and starts no other server', async () => {
    const place = twoServers();
    const { stdout } = await place.ringi(['call', 'a/echo', '-', '--json'], '\uFEFF{"a":"\u009B"}');
    expect(JSON.parse(stdout).content[0].text).toBe('echo got {"a":"\u009B"}');
    expect(place.read('b')).toBe('');
  });

  test.each([
    ['an error result', ['a/fail'], 'No such row.'],
    ['an unknown tool', ['a/none'], 'Its tools are: echo, fail.'],
    ['a disabled tool', ['a/hidden'], 'leaves that name out'],
    ['an unknown server', ['c/echo'], 'The servers are: a, b.'],
    ['a name without a server', ['echo'], 'SERVER/TOOL'],
    ['arguments that are not JSON', ['a/echo', '{a:1}'], 'not JSON'],
    ['arguments that are not an object', ['a/echo', '[]'], 'JSON object'],
  ])('reports %s on stderr, and fails', async (_, args, reason) => {
    const place = twoServers();
    expect(await place.ringi(['call', ...args])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(reason),
    });
    expect(place.read('b')).toBe('');
  });
});

test('call refuses a whole number that it would have to round', async () => {
  const place = workplace({ a: raw() });
  const call = (id) => place.ringi(['call', 'a/echo', `{"id":${id}}`]);
  expect((await call('9007199254740991')).stdout).toBe('echo got {"id":9007199254740991}\n');
  expect(await call('9007199254740993')).toMatchObject({ code: 1, stderr: expect.stringContaining('too long') });
});
