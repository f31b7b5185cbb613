import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GUIDE } from '../../src/blog/markdown/guide.ts';
import { renderMarkdown } from '../../src/blog/markdown/render.ts';

const render = (body) => renderMarkdown(body, ['allowed.example']);
const OWN = `/images/img_${'a'.repeat(32)}`;

test.each([
  ['太郎は**「こんにちは」**といった', '<strong>「こんにちは」</strong>'],
  ['一行目\n二行目', '一行目<br>'],
  ['\uFEFF## 見出し', '<h2>見出し</h2>'],
  ['| a |\n| -: |\n| 1 |', '<td class="align-right">1</td>'],
  ['```TS:app.ts\nconst a = "<b>"\n```', '<span class="code-keyword">const</span>'],
  ['```constructor\n<b>\n```', '<code>&lt;b&gt;\n</code>'],
  ['<script>alert(1)</script>', '&lt;script&gt;alert(1)&lt;/script&gt;'],
  [`![a"b](http://old.example:3000${OWN} "t")`, `<img src="${OWN}" alt="a&quot;b" title="t">`],
  ['![a](https://allowed.example/a.png)', '<img src="https://allowed.example/a.png" alt="a">'],
])('%j renders as %j', async (body, html) => {
  expect(await render(body)).toContain(html);
});

test.each([
  '[a](javascript:alert(1))',
  '[a](JaVaScRiPt&colon;alert(1))',
  '[a]: vbscript:x\n\n[a]',
  '<javascript:alert(1)>',
  '[a](data:image/png;base64,AAAA)',
  '![a](data:image/png;base64,AAAA)',
  '![a](https://other.example/a.png)',
  '![a](https://allowed.example@other.example/a.png)',
  '![a](//allowed.example/a.png)',
  '![a](/admin/sign-out)',
])('%j gives no link and no image', async (body) => {
  expect(await render(body)).not.toMatch(/<a |<img /);
});

test('a long link that is used many times does not multiply the page', async () => {
  const body = `[a]: /${'x'.repeat(100_000)}\n\n${'[a] '.repeat(10_000)}`;
  expect((await render(body)).length).toBeLessThan(3 * body.length);
});

test('an address whose host cannot be real is no link, and a long path still is', async () => {
  expect(await render(`[a](https://${'認'.repeat(300)}/)`)).not.toContain('<a ');
  expect(await render(`[a](https://認証.example/${'認'.repeat(3000)})`)).toContain('<a ');
});

test.each([
  ['inside each other', `${'>'.repeat(90)}a\n${'a\n'.repeat(10_000)}`],
  ['after each other', '> # a\nb\n'.repeat(2000)],
])('lines that are read again for many quotations %s count toward the limit', async (_, body) => {
  await expect(render(body)).rejects.toThrow('400,000 Markdown elements');
});

test('long quotations and lists are within the limit', async () => {
  expect(await render(`${'> > a\n'.repeat(20_000)}\n${'- > a\n'.repeat(500)}\n${'- a\n'.repeat(5000)}`)).toContain(
    '<li>',
  );
});

test('colours carry from line to line, past empty and overlong ones', async () => {
  const html = await render(`\`\`\`js\n/* a\n\n${'x'.repeat(600)}\nlet b */\nlet c\n\`\`\``);
  expect(html).toContain('<span class="code-comment">let b */</span>\n<span class="code-keyword">let</span>');
});

test('other work goes on while a long block is coloured', async () => {
  await render('```js\na\n```');
  let turns = 0;
  let timer = setImmediate(function count() {
    turns++;
    timer = setImmediate(count);
  });
  await render(`\`\`\`js\n${'let a\n'.repeat(200)}\`\`\``);
  clearImmediate(timer);
  expect(turns).toBeGreaterThan(100);
});

test('an article is coloured in its first 20 languages', async () => {
  const first = 'js ts jsx tsx cjs mjs cts mts json jsonc json5 sh bash zsh py python go rs rust toml'.split(' ');
  const html = await render([...first, 'java', 'js'].map((name) => `\`\`\`${name}\n"${name}"\n\`\`\`\n`).join(''));
  expect(html).toContain('<code>&quot;java&quot;\n</code>');
  expect(html.split('<pre').at(-1)).toContain('class="code-');
});

test('any body gives only known tags and attributes', async () => {
  const pieces = [
    '<',
    '>',
    '"',
    '`',
    '```',
    '```html',
    '\n',
    '[',
    '](',
    ')',
    '![',
    '|',
    '|-:|',
    '*',
    '#',
    ' ',
    '\\',
    '&#x3c;',
    '<img onerror=x>',
    'javascript:',
    OWN,
  ];
  const tag =
    /<\/?(?:p|br|hr|h\d|a|img|em|strong|s|code|pre|span|div|blockquote|[uo]l|li|table|t[rhd]|thead|tbody)(?: (?:href|src|alt|title|class|start|tabindex)="[^"<>]*")*>/g;
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: 'max' }),
    async (parts) => {
      const html = await render(parts.join(''));
      expect(html.replace(tag, '')).not.toMatch(/[<>]/);
      expect(html).not.toContain('href="javascript:');
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 500 });
});

test("the guide's examples render as it says", async () => {
  const examples = [...GUIDE.matchAll(/^~~~markdown\n(.*?)^~~~$/gms)].map(([, example]) => example);
  const html = await render(examples.join('\n'));
  for (const part of ['<h2>', '<s>', '<ol>', '<blockquote>', 'href="/articles/its-slug"', 'code-keyword', '<table>']) {
    expect(html).toContain(part);
  }
  expect(html).not.toMatch(/\*\*|```|\| /);
});
