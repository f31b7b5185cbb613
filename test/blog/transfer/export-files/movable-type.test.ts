import { expect, test } from 'vitest';
import { entry, readExport } from './samples.ts';

const comment = (text) => `COMMENT:\nAUTHOR: reader\nDATE: 01/03/2024 00:00:00\n${text}\n-----\n`;

test("reads Hatena's entry", async () => {
  const fields = { TITLE: 'A &amp; <b>', CATEGORY: ['Go', '日記'], IMAGE: 'https://cdn.example/a.png' };
  const text = entry(fields, '<p>a</p>\n', `EXTENDED BODY:\nb\n-----\nEXCERPT:\nShort\n-----\n${comment('Hi')}`);
  const blog = await readExport(text, { name: 'hana.hatenablog.com.export (1).txt' });
  expect(blog).toMatchObject({
    url: 'https://hana.hatenablog.com/',
    feeds: ['/feed', '/rss'],
    notes: ['Left out: 1 comment from readers.'],
  });
  expect(blog.entries).toEqual([
    {
      source: 'hana.hatenablog.com.export (1).txt#2024/01/02/030405',
      key: 'Hatena Blog 2024/01/02/030405',
      title: 'A &amp; <b>',
      slug: '2024-01-02-030405',
      summary: 'Short',
      topics: ['Go', '日記'],
      cover: 'https://cdn.example/a.png',
      author: 'hana',
      body: '<p>a</p>\n\n\nb',
      linesBeforeBody: 0,
      markup: { generator: 'Hatena Blog', language: 'html', breaksLines: false },
      date: '2024-01-01T18:04:05.000Z',
      address: 'https://hana.hatenablog.com/entry/2024/01/02/030405',
      aliases: [],
      warnings: [],
    },
  ]);
});

test.each([
  ['nothing', 'Text', {}, '/entry/2024/01/02/030405'],
  ['the operator', 'Text', { from: 'https://a.example/tech/' }, 'https://a.example/tech/entry/2024/01/02/030405'],
  [
    'its own links',
    '<a href="https://other.example/entry/2020/01/01/000000"></a><a href="http://b.example/entry/2024/01/02/030405"></a>',
    {},
    'https://b.example/entry/2024/01/02/030405',
  ],
])("when %s tells the blog's address", async (_name, body, options, address) => {
  expect((await readExport(entry({}, body), options)).entries[0].address).toBe(address);
});

test("reads Movable Type's own entry", async () => {
  const fields = {
    BASENAME: 'my_post',
    'ALLOW PINGS': '0',
    'CONVERT BREAKS': '__default__',
    DATE: '01/02/2024 03:04:05 PM',
    TAGS: '"two, words",one,@private',
  };
  const rest = 'EXTENDED BODY:\n\n-----\nKEYWORDS:\nk\n-----\n\nPING:\nTITLE: t\n-----\n\n\n';
  const { entries } = await readExport(entry(fields, 'Text', rest) + entry({ 'CONVERT BREAKS': 'markdown' }));
  expect(entries).toMatchObject([
    {
      body: 'Text',
      date: '2024-01-02T15:04:05.000Z',
      topics: ['two, words', 'one'],
      address: '/2024/01/my-post.html',
      aliases: ['/2024/01/my_post.html'],
      markup: { generator: 'Movable Type', language: 'html', breaksLines: true },
    },
    { markup: { language: 'markdown' } },
  ]);
});

test.each([
  ['Future', undefined],
  ['Draft', 'its status was "Draft"'],
  ['Review', 'its status was "Review"'],
  [[], 'the export gives it no status'],
])('the status %j', async (STATUS, whyDraft) => {
  expect((await readExport(entry({ STATUS }))).entries[0].whyDraft).toBe(whyDraft);
});

test('lines of hyphens in a body stay there, and comments stay out', async () => {
  const body = 'a\n-----\nNOTE:\nb\n--------\nc\n-----\n--------\nd\n-----';
  const comments = comment('x\n-----\nEXTENDED BODY:\ny\n--------\nz') + comment('w');
  const { entries } = await readExport(
    entry({}, body, comments) + entry({ BASENAME: 'b' }, 'e', 'EXTENDED BODY:\n-----\n'),
  );
  expect(entries.map((post) => post.body)).toEqual([body, 'e']);
});

test('spaces at the ends of lines change no boundary', async () => {
  const { entries } = await readExport(entry({}, 'a', comment('x')).repeat(2).replaceAll('\n', '  \n'));
  expect(entries.map((post) => post.body)).toEqual(['a  ', 'a  ']);
});

test("an entry that a post's code quotes is not published", async () => {
  const { entries } = await readExport(entry({}, `<pre>\n--------\n${entry({ BASENAME: 'sample' })}</pre>`));
  expect(entries).toMatchObject([
    { warnings: [expect.stringContaining('ends inside a <pre>')] },
    { whyDraft: expect.stringContaining('only a sample') },
  ]);
});

test('finds the end of an entry wherever a chunk of the file ends', async () => {
  const chunk = 65_536;
  // Each is one byte longer than a chunk, so the ends move across the chunks' boundaries.
  const body = 'a'.repeat(chunk + 1 - entry({}, '').length);
  const { entries } = await readExport(entry({}, body.slice(5)) + entry({}, body).repeat(20));
  expect(entries.map((post) => post.body.length)).toEqual([body.length - 5, ...Array(20).fill(body.length)]);
});

test('a date that cannot be read fails only its entry', async () => {
  const { entries } = await readExport(entry({ DATE: 'soon' }) + entry());
  expect(entries).toMatchObject([{ failed: true, reason: expect.stringContaining('"soon"') }, { title: 'Title' }]);
});
