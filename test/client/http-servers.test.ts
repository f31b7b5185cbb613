import { expect, test } from 'vitest';
import { startBlog } from '../support/blog.ts';
import { configOf, connectionTo, inMemory } from '../support/client.ts';
import { startNode } from '../support/command.ts';
import { published, sessionServer, workplace } from '../support/host.ts';
import { serveOnLoopback } from '../support/http.ts';
import { page, scriptedServer, scriptOf } from '../support/scripted-server.ts';

const ALLOW = ['--allow', '*'];

test('a server that has forgotten the session is connected again, and gets the call once more', async () => {
  const server = await sessionServer();
  const restart = (description) => () => {
    Object.assign(server, { session: `${server.session}+`, description });
    return [['a__save']];
  };
  const { results } = await workplace({ a: { url: server.url } }).run(
    ALLOW,
    [['a__save']],
    restart('Saves.'),
    restart('Wipes.'),
  );
  expect(results()).toEqual([
    'saved in s1',
    'saved in s1+',
    expect.stringContaining('save has changed. It was not called.'),
  ]);
  expect(server.count('initialize')).toBe(3);
});

test.each([
  ['before any answer', () => {}],
  [
    'in the middle of a stream',
    (response) =>
      new Promise((done) =>
        response.writeHead(200, { 'content-type': 'text/event-stream' }).write(': hello\n\n', done),
      ),
  ],
])('a write whose connection breaks %s is not sent again', async (_, begin) => {
  const server = await sessionServer(async ({ method }, response) => {
    if (method !== 'tools/call') return false;
    await begin(response);
    return response.destroy();
  });
  const { results } = await workplace({ a: { url: server.url } }).run(ALLOW, [['a__save']], [['a__save']]);
  expect(results()).toEqual([
    expect.stringMatching(/\[connect\].*may have been carried out/s),
    expect.stringContaining('not sent again unasked'),
  ]);
  expect(server.count('tools/call')).toBe(1);
});

test.each(['Authorization', 'X-Api-Key'])(
  'a 401 to a static token in %s says so, with no attempt at OAuth',
  async (header) => {
    const server = await sessionServer((_, response, { headers }) =>
      response
        .writeHead(401, { 'www-authenticate': `Bearer resource_metadata="http://${headers.host}/meta"` })
        .end('no old-token here'),
    );
    const { code, stderr } = await workplace({
      a: { url: server.url, headers: { [header]: 'Bearer old-token' } },
    }).toolNames();
    expect([code, stderr]).toEqual([1, expect.stringMatching(/a \[auth\] The token was refused.*\n.*no \*\*\* here/)]);
    expect(server.requests.map(({ path }) => path)).toEqual(['/mcp']);
  },
);

test("a redirect does not take the entry's headers to another origin", async () => {
  const other = await sessionServer();
  const server = await sessionServer((_, response) => response.writeHead(307, { location: other.url }).end());
  const { stderr } = await workplace({ a: { url: server.url, headers: { 'X-Api-Key': 'secret-key' } } }).toolNames();
  expect(stderr).toContain('HTTP 307');
  expect(other.requests).toEqual([]);
});

test('an old server that answers the probe with a 500 is connected', async () => {
  const server = await sessionServer(
    ({ method }, response) => method === 'server/discover' && response.writeHead(500).end(),
  );
  expect((await workplace({ a: { url: server.url } }).toolNames()).names).toEqual(['a/save']);
});

test.each([['stdio'], ['streamableHttp', 'http', '/mcp'], ['sse', 'sse', '/sse']])(
  'the published server-everything works over %s',
  async (mode, type, path) => {
    let entry = published('everything', mode);
    if (type) {
      const { origin, stop } = await serveOnLoopback();
      stop();
      const { output } = startNode(entry.args, { env: { PORT: new URL(origin).port } });
      await expect.poll(() => output.stderr).toContain('port');
      entry = { type, url: origin + path };
    }
    const calls = [
      ['e__get-sum', { a: 2, b: 3 }],
      ['e__get-tiny-image'],
      ['e__trigger-long-running-operation', { duration: 0.2, steps: 2 }],
      ['e__list_resources'],
      ['e__read_resource', { uri: 'demo://resource/dynamic/text/1' }],
    ];
    const { results, requests, code, stderr } = await workplace({ e: entry }).run(ALLOW, calls);
    expect([code, stderr]).toEqual([0, expect.not.stringMatching(/^[!✗]/m)]);
    expect(results()).toEqual(
      [/is 5/, /image\/png/, /completed/, /demo:\/\/resource\/dynamic\/text\/\{resourceId\}/, /Resource 1/].map(
        (pattern) => expect.stringMatching(pattern),
      ),
    );
    expect(requests[1].messages.at(-1).content[1].image_url.url).toMatch(/^data:image\/png;base64,iVBOR/);
  },
);

test('a scripted model reads notes through server-filesystem, drafts on our blog, and asks to publish', async () => {
  const { endpoint, token, call, reader } = await startBlog();
  const place = workplace({ fs: published('filesystem', '.') }, { BLOG_TOKEN: token });
  place.write('notes.md', '## 認証\n\n期限付きのトークンを使う。');
  await place.ringi([
    'add',
    '--transport',
    'http',
    '--scope',
    'user',
    'blog',
    endpoint,
    '--header',
    `Authorization: Bearer \${BLOG_TOKEN}`,
  ]);
  const { code, stdout, requests } = await place.run(
    [...ALLOW, '--allow-flow', 'fs:blog'],
    [['fs__read_text_file', { path: `${place.cwd}/notes.md` }], ['blog__get_markdown_guide']],
    ([body]) => [['blog__create_article', { title: '認証のメモ', body }]],
    [['blog__publish_article', { id: 1, revision: 1 }]],
    (results) => JSON.parse(results.at(-1)).review_url,
  );
  const article = await call('get_article', { id: 1 });
  expect(article).toMatchObject({ body: place.read('notes.md'), approval: { state: 'pending' } });
  expect([code, stdout]).toEqual([0, `${article.approval.review_url}\n`]);
  expect(requests[0].messages[0].content).toMatch(/The server "blog" says.*\n".*get_markdown_guide before/);
  expect(await reader.status(article.url)).toBe(404);
});

test('a token that an error quotes is masked, also where the quotation is cut short in the middle of it', async () => {
  const { url } = await sessionServer((_, response, { headers }) =>
    response.writeHead(401).end(`Expired: ${headers.authorization}`),
  );
  const headers = { Authorization: `Bearer ${'SECRET'.repeat(100)}` };
  expect((await workplace({ a: { url, headers } }).toolNames()).stderr).toContain('It said: Expired: Bearer ***…');
});

test.each(['http', 'sse'])('over %s, a port that fetch never connects to is named as the cause', async (type) => {
  const connection = connectionTo(await configOf({ type, url: 'http://127.0.0.1:6000/mcp' }));
  await expect(connection.connect()).rejects.toThrow('[connect] The port of 127.0.0.1:6000 is reserved');
});

test.each([
  [10_000, []],
  [10_001, [expect.stringContaining('is cut at the limit')]],
])('of %i items on one page, 10,000 are kept', async (length, messages) => {
  const prompts = Array.from({ length }, (_, index) => ({ name: `p${index}` }));
  const entry = await scriptedServer('json', scriptOf('legacy', { 'prompts/list': page('prompts', prompts) }));
  const options = inMemory();
  expect(await connectionTo(await configOf(entry), options).list('prompts')).toHaveLength(10_000);
  expect(options.events.flatMap(({ finding }) => finding?.message ?? [])).toEqual(messages);
});
