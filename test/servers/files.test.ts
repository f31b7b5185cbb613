import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, renameSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Folder } from '../../src/servers/files/folder.ts';
import { readFile } from '../../src/servers/files/read-file.ts';
import { workplace } from '../support/host.ts';
import { ERAS } from '../support/mcp.ts';
import { connectTo } from '../support/small-servers.ts';

async function serve(files, { flags = [], era } = {}) {
  const place = workplace();
  place.write('served-too/secret.txt', 'TOP SECRET');
  for (const [name, content] of Object.entries(files)) place.write(`served/${name}`, content);
  const at = (name) => join(place.cwd, 'served', name);
  return { ...(await connectTo(['files', at(''), ...flags], { era })), at, place };
}

const numbered = (count) => Array.from({ length: count }, (_, index) => `行 ${index + 1}\n`).join('');
const pathsIn = ({ entries, matches }) => (entries ?? matches).map(({ path }) => path);

test('nothing outside the folder is reached, by .. or by a link, and no answer tells what exists there', async () => {
  const { call, refusal, client, at, place } = await serve({ 'sub/a.txt': 'inside' });
  symlinkSync('../served-too/secret.txt', at('file-link'));
  symlinkSync('../served-too', at('folder-link'));
  symlinkSync('sub/a.txt', at('good-link'));
  symlinkSync('..', at('sub/loop'));
  const outside = [
    '../served-too/secret.txt',
    'sub/../../served-too/secret.txt',
    join(place.cwd, 'served-too/secret.txt'),
    'file-link',
    'folder-link/secret.txt',
    'sub/a.txt\0',
  ];
  for (const path of outside) {
    expect(await refusal('read_file', { path })).toContain('outside');
    expect(await refusal('search_files', { path, query: 'SECRET' })).toContain('outside');
    await expect(client.readResource({ uri: `file:///${encodeURIComponent(path)}` })).rejects.toThrow('outside');
  }
  for (const path of ['..', 'folder-link']) expect(await refusal('list_files', { path })).toContain('outside');
  const answer = async (name) => (await refusal('read_file', { path: `folder-link/${name}` })).replace(name, '');
  expect(await answer('secret.txt')).toBe(await answer('absent.txt'));

  expect(pathsIn(await call('list_files', { recursive: true }))).toEqual(['good-link', 'sub', 'sub/a.txt', 'sub/loop']);
  expect((await call('search_files', { query: 'SECRET' })).matches).toEqual([]);
  for (const path of ['good-link', at('sub/a.txt'), './sub//a.txt'])
    expect((await call('read_file', { path })).text).toBe('inside');
});

test('dotfiles and key files are hidden on every route, unless the operator includes them', async () => {
  const hidden = ['.env', '.git/config', 'a/ID_RSA', 'a/server.pem', 'a/server.key.bak', 'prod.env'];
  const files = Object.fromEntries([...hidden, 'a/keyboard.txt'].map((name) => [name, 'needle']));
  const { call, refusal, client, at } = await serve(files);
  symlinkSync('.env', at('innocent.txt'));
  for (const path of [...hidden, 'innocent.txt']) expect(await refusal('read_file', { path })).toContain('hidden');
  expect(pathsIn(await call('list_files', { recursive: true }))).toEqual(['a', 'a/keyboard.txt']);
  expect(pathsIn(await call('search_files', { query: 'needle' }))).toEqual(['a/keyboard.txt']);
  expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual(['file:///a/keyboard.txt']);

  const included = await serve(files, { flags: ['--include', '.git', '--include', '*.pem'] });
  expect(pathsIn(await included.call('search_files', { query: 'needle' }))).toEqual([
    '.git/config',
    'a/keyboard.txt',
    'a/server.pem',
  ]);
});

describe('read_file', () => {
  test('reads by lines, or the tail', async () => {
    const { call, refusal } = await serve({ 'a.log': numbered(200_000), 'b.txt': '\uFEFFone\r\ntwo', empty: '' });
    const read = async (path, input) => (await call('read_file', { path, ...input })).text;
    expect(await read('a.log', { start_line: 150_000, max_lines: 2 })).toBe('行 150000\n行 150001\n');
    expect(await read('a.log', { tail: 2 })).toBe('行 199999\n行 200000\n');
    expect([
      await read('b.txt'),
      await read('b.txt', { tail: 1 }),
      await read('b.txt', { tail: 9 }),
      await read('empty'),
    ]).toEqual(['one\r\ntwo', 'two', 'one\r\ntwo', '']);
    const part = await call('read_file', { path: 'a.log' });
    expect(JSON.stringify(part).length).toBeLessThanOrEqual(10_000);
    expect(part.part).toContain('only a part');
    expect(await refusal('read_file', { path: 'a.log', start_line: 200_001 })).toContain('past the end');
    expect(await refusal('read_file', { path: 'a.log', start_line: 1, tail: 1 })).toContain('not both');
  });

  test('gives parts that add up to the file, forwards and backwards', async () => {
    const place = workplace();
    const folder = await Folder.at(place.cwd, []);
    const read = (input) =>
      readFile.run({ path: 'a', encoding: 'utf-8', ...input }, folder, new AbortController().signal);
    const texts = fc.string({ unit: fc.constantFrom('a', 'あ', '𠮷', '\n', '\r\n', '"'), maxLength: 60, size: 'max' });
    const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 20 }), async (text, max_chars) => {
      place.write('a', text);
      let [forwards, backwards] = ['', ''];
      for (let offset = 0; offset !== null; ) {
        const part = await read({ offset, max_chars });
        [forwards, offset] = [forwards + part.text, part.next_offset];
      }
      for (let offset = Buffer.byteLength(text); offset > 0; ) {
        const part = await read({ offset, max_chars, tail: 3 });
        [backwards, offset] = [part.text + backwards, part.start_offset];
      }
      expect([forwards, backwards]).toEqual([text, text]);
    });
    await fc.assert(property, { seed: 8, numRuns: 100 });
  });

  test('gives the tail of a 2 GB log without reading the rest', async () => {
    const { call, at, pid } = await serve({ 'huge.log': 'first\n' });
    truncateSync(at('huge.log'), 2 ** 31);
    appendFileSync(at('huge.log'), 'after the hole\nlast\n');
    expect(await call('read_file', { path: 'huge.log', tail: 100 })).toMatchObject({
      text: 'after the hole\nlast\n',
      size: 2 ** 31 + 20,
    });
    // Linux counts the bytes that a process has read.
    if (existsSync(`/proc/${pid}/io`))
      expect(Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${pid}/io`, 'utf8'))[1])).toBeLessThan(50e6);
  });

  test('gives a clear answer for a binary file, a named pipe, a folder and another encoding', async () => {
    const sjis = Buffer.from([0x93, 0xfa, 0x96, 0x7b, 0x0a]);
    const { call, refusal, client, at } = await serve({
      'a.bin': Buffer.from('PNG\0\0text'),
      zeros: Buffer.alloc(999),
      'sub/sjis.log': sjis,
    });
    execFileSync('mkfifo', [at('pipe')]);
    for (const input of [{ path: 'a.bin' }, { path: 'a.bin', tail: 1 }, { path: 'zeros' }])
      expect(await refusal('read_file', input)).toContain('binary');
    expect(await refusal('read_file', { path: 'pipe' })).toContain('named pipe');
    expect(await refusal('read_file', { path: 'sub' })).toContain('Use list_files');
    expect(await call('search_files', { query: 'text' })).toMatchObject({
      matches: [],
      note: expect.stringContaining('1 binary'),
    });

    expect((await call('read_file', { path: 'sub/sjis.log' })).warning).toContain('not valid utf-8');
    await expect(client.readResource({ uri: 'file:///sub/sjis.log' })).rejects.toThrow('not valid UTF-8');
    expect((await call('search_files', { query: '日本' })).warning).toContain('sub/sjis.log');
    expect((await call('read_file', { path: 'sub/sjis.log', encoding: 'shift_jis' })).text).toBe('日本\n');
    expect(pathsIn(await call('search_files', { query: '日本', encoding: 'shift_jis' }))).toEqual(['sub/sjis.log']);
  });
});

test('search ignores case and width, gives the place to read from, and sees across a very long line', async () => {
  const long = `${'x'.repeat(2 ** 20 - 4)}API エラー${'y'.repeat(5000)}`;
  const { call } = await serve({
    'a.log': `${numbered(150_000)}ＡＰＩ ｴﾗｰ (.*)\r\n`,
    'b.json': long,
    'c.txt': 'other',
  });
  const { matches } = await call('search_files', { query: 'api エラー' });
  expect(matches).toMatchObject([
    { path: 'a.log', line: 150_001, text: 'ＡＰＩ ｴﾗｰ (.*)' },
    { path: 'b.json', line: 1, text: expect.stringMatching(/^…x{1,300}API エラーy{0,300}…$/) },
  ]);
  expect((await call('read_file', { path: 'a.log', offset: matches[0].offset })).text).toBe('ＡＰＩ ｴﾗｰ (.*)\r\n');
  expect(pathsIn(await call('search_files', { query: '.*' }))).toEqual(['a.log']);
  expect(pathsIn(await call('search_files', { query: 'api', name: '*.json' }))).toEqual(['b.json']);
});

test('long lists and searches come in pages that miss and repeat nothing', async () => {
  const names = Array.from({ length: 600 }, (_, index) => `${['a', 'a-b', 'a/b'][index % 3]}/${index}.txt`);
  const { call, client, refusal } = await serve(Object.fromEntries(names.map((name) => [name, 'hit\nhit\n'])));
  async function all(tool, input) {
    const pages = [await call(tool, input)];
    while (pages.at(-1).next_cursor) pages.push(await call(tool, { ...input, cursor: pages.at(-1).next_cursor }));
    for (const page of pages) expect(JSON.stringify(page).length).toBeLessThanOrEqual(10_000);
    return pages.flatMap(pathsIn).sort();
  }
  expect(await all('list_files', { recursive: true })).toEqual([...names, 'a', 'a-b', 'a/b'].sort());
  expect(await all('search_files', { query: 'hit' })).toEqual([...names, ...names].sort());
  expect((await client.listResources()).resources.map(({ name }) => name).sort()).toEqual(names.toSorted());
  expect(await refusal('list_files', { cursor: 'x' })).toContain('Leave it out');
});

test.each(ERAS)('files are resources, and their changes are announced (%s era)', async (era) => {
  const { client, at, place } = await serve({ 'logs/本番 #1.log': 'one\n', big: 'x'.repeat(2 ** 20 + 1) }, { era });
  const { uri } = (await client.listResources()).resources.at(-1);
  expect((await client.readResource({ uri })).contents).toEqual([{ uri, mimeType: 'text/plain', text: 'one\n' }]);
  await expect(client.readResource({ uri: 'file:///big' })).rejects.toThrow('at most 1 MB');

  const heard = [];
  client.setNotificationHandler('notifications/resources/updated', ({ params }) => heard.push(params.uri));
  client.setNotificationHandler('notifications/resources/list_changed', () => heard.push('list'));
  await (era === 'modern'
    ? client.listen({ resourcesListChanged: true, resourceSubscriptions: [uri] })
    : client.subscribeResource({ uri }));
  appendFileSync(at('logs/本番 #1.log'), 'two\n');
  await expect.poll(() => heard).toEqual([uri]);

  heard.length = 0;
  renameSync(at('logs/本番 #1.log'), at('logs/old.log'));
  place.write('served/logs/本番 #1.log', 'rotated\n');
  await expect.poll(() => new Set(heard)).toEqual(new Set([uri, 'list']));
  expect((await client.readResource({ uri })).contents[0].text).toBe('rotated\n');
});

test('a backup of a key file is hidden like the file', async () => {
  const copies = ['server.key~', '#server.key#', '#.env#', 'credentials.json.bak', 'secrets.yaml.orig', 'tls.pem-old'];
  const { call } = await serve(Object.fromEntries([...copies, 'app.log.old'].map((name) => [name, 'x'])));
  expect(pathsIn(await call('list_files', {}))).toEqual(['app.log.old']);
});

test.each([
  ['shift_jis', '82a0'],
  ['euc-jp', 'a4a2'],
])('a long line in %s is cut between its characters', async (encoding, hex) => {
  const { call } = await serve({ a: Buffer.from(hex.repeat(50), 'hex') });
  const input = { path: 'a', encoding, max_chars: 7 };
  expect(await call('read_file', input)).toMatchObject({ text: 'ああああ', next_offset: 8 });
  expect(await call('read_file', { ...input, tail: 1 })).toMatchObject({ text: 'ああああ', start_offset: 92 });
});

test('reading a rotated log from inside its hole points to its tail', async () => {
  const { refusal } = await serve({ 'a.log': `${'\0'.repeat(100_000)}one\n` });
  expect(await refusal('read_file', { path: 'a.log' })).toContain('use tail');
});
