import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inEnglish } from '../../../src/base/message.ts';
import { translateLabels } from '../../../src/blog/markdown/finishing/finish.ts';
import { finishCards } from '../../../src/blog/markdown/finishing/finish-cards.ts';
import { finishImages } from '../../../src/blog/markdown/finishing/finish-images.ts';
import { GUIDE } from '../../../src/blog/markdown/guide.ts';
import { factsOf, renderMarkdown } from '../../../src/blog/markdown/render.ts';

const render = async (body) =>
  finishCards(finishImages((await renderMarkdown(body)).html, ['allowed.example'], new Map()), []).html;
const OWN = `/images/img_${'a'.repeat(32)}`;

test.each([
  ['太郎は**「こんにちは」**といった', '<strong>「こんにちは」</strong>'],
  ['一行目\n二行目', '一行目<br>'],
  ['\uFEFF## 見出し', '<h2 id="見出し">'],
  ['| a |\n| -: |\n| 1 |', '<td class="align-right">1</td>'],
  ['```TS:app.ts\nconst a = "<b>"\n```', '<span class="code-keyword">const</span>'],
  ['```constructor\n<b>\n```', '<code>&lt;b&gt;\n</code>'],
  ['<script>alert(1)</script>', '&lt;script&gt;alert(1)&lt;/script&gt;'],
  [`![a"b](http://127.0.0.1:3000${OWN} "t")`, `<img src="${OWN}" alt="a&quot;b" title="t" loading="lazy"`],
  ['![a](https://allowed.example/a.png)', '<img src="https://allowed.example/a.png" alt="a" loading="lazy"'],
  ['https://example.com/aを参照', '<a href="https://example.com/a">https://example.com/a</a>を参照'],
  [
    '（https://example.com/?a=1）。https://example.com/を見る',
    '?a=1</a>）。<a href="https://example.com/">https://example.com/</a>を見る',
  ],
  ['https://ja.wikipedia.org/wiki/稟議', 'wiki/稟議</span>'],
  ['see README.md, run.sh', '<p>see README.md, run.sh</p>'],
  ['```hello.c\nint a;\n```', '<figcaption>hello.c</figcaption><pre tabindex="0"><code><span class="code-keyword">'],
  ['~~old~~', '<s>old</s>'],
  ['- [x] <b>\n- [ ] b', '<li class="task"><input type="checkbox" disabled checked aria-label="Done">&lt;b&gt;</li>'],
  [
    '> [!WARNING]\n> 危険\n> > q',
    '<div class="callout warning" role="note">\n<p class="callout-title">Warning</p>\n<p>危険</p>\n<blockquote>\n<p>q</p>\n</blockquote>\n</div>',
  ],
  ['a[^n]\n\n[^n]: 注', '<li id="fn1" class="footnote-item"><p>注'],
  [':::message alert\n**a**\n:::', '<div class="callout caution" role="note">\n<p><strong>a</strong></p>\n</div>'],
  [':::note warn\na\n:::', 'callout warning'],
  [':::danger\na\n:::', 'callout caution'],
  [
    '::::details <b>題\n:::message\na\n:::\n::::',
    '<details><summary>&lt;b&gt;題</summary>\n<div class="callout warning"',
  ],
  ['```js:src/<app>.js\na\n```', '<figcaption>src/&lt;app&gt;.js</figcaption>'],
  [
    '```diff js:a.js\n-let a\n b\n```',
    '<span class="line-removed">-<span class="code-keyword">let</span> a</span>\n b',
  ],
  ['```diff_js\n+let a\n```', '<span class="line-added">+<span class="code-keyword">let'],
  [`![図](${OWN} =250x)`, 'alt="図" width="250"'],
  ['@[youtube](abc_1)', '<a href="https://www.youtube.com/watch?v=abc_1" '],
  ['式$x^2$と$`y`$', '<annotation encoding="application/x-tex">y</annotation>'],
  ['```math\nx\n```', '<span class="formula" tabindex="0"><span class="katex-display">'],
  ['$5 and $10', '<p>$5 and $10</p>'],
  ['$\\frac{<b>$', '<code class="broken-formula">\\frac{&lt;b&gt;</code>'],
  ['```mermaid\nA-->B\n```', '<figure class="diagram"><pre tabindex="0"><code>A--&gt;B'],
  ['| a<br>b<BR/>c |\n|-|', 'a<br>\nb<br>\nc'],
  [':::note warning\na\n:::', '<div class="callout warning" role="note">\n<p>a</p>'],
  ['::: note\na\n:::', '<div class="callout note" role="note">\n<p>a</p>'],
  [':::tip[A `[b]` <i>]\na\n:::', '<p class="callout-heading">A <code>[b]</code> &lt;i&gt;</p>\n<p>a</p>'],
  [':::note alert **題**\na\n:::', 'caution" role="note">\n<p class="callout-heading"><strong>題</strong></p>'],
  [':::note information\na\n:::', 'callout note" role="note">\n<p class="callout-heading">information</p>'],
  [':::info[題]{.wide}\na\n:::', '<p class="callout-heading">題</p>'],
  [':::details[*a*]\nb\n:::', '<details><summary><em>a</em></summary>'],
  [':::details __init__.py\nb\n:::', '<summary>__init__.py</summary>'],
  [':::tips\na\n:::', '<p>:::tips'],
  [
    '```js diff:a.js\n+let a\n```',
    'a.js</figcaption><pre tabindex="0"><code><span class="line-added">+<span class="code-',
  ],
  ['```js {1} title="a: b.js"\nlet a\n```', 'a: b.js</figcaption><pre tabindex="0"><code><span class="code-keyword">'],
  ["```diff title='a.js'\n+a\n```", 'a.js</figcaption><pre tabindex="0"><code><span class="line-added">'],
  ['```実行結果\na\n```', '<figcaption>実行結果</figcaption>'],
  ['```flow\nlet a\n```', '<span class="code-keyword">let'],
  ['@[speakerdeck](0a1b?slide=2)', '<a href="https://speakerdeck.com/player/0a1b?slide=2" '],
  ['@[slideshare](Ab1) ', '<a href="https://www.slideshare.net/slideshow/embed_code/key/Ab1" '],
  ['@[card](https://example.com/a_(b))', '<a href="https://example.com/a_(b)" '],
  ['完成:tada::+1: :white_check_mark:', '<p>完成🎉👍 ✅</p>'],
  [`![:tada:](${OWN})`, 'alt="🎉"'],
  ['## A b!\n## A b!', '<h2 id="a-b-1">'],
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
  `![a](https://other.example${OWN})`,
  `![a](http://secret@127.0.0.1${OWN})`,
  '![a](/admin/sign-out)',
  '![a](javascript:x =10x)',
  '@[card](javascript:x)',
  '$\\href{javascript:x}{a} \\includegraphics{https://other.example/a.png}$',
])('%j gives no link and no image', async (body) => {
  expect(await render(body)).not.toMatch(/<a |<img /);
});

test.each([
  ['$$a$$ \n\nb', 'a\nb', ['a']],
  ['$$a$$ となる。\n\nb', 'a となる。\nb', ['a']],
  ['式\n$$\na\n+c$$。\n\n$$\nb\n$$', '式\na+c\n。\nb', ['\na\n+c', '\nb\n']],
  ['> - $$\n>   a\n>\n>   $$\n\nb', 'a\nb', ['\na\n\n']],
])('the formula in %j ends at its $$, and the text after it stays', async (body, expected, formulas) => {
  const { text, sources, facts } = await renderMarkdown(body);
  expect([text, sources, facts.hasMath, facts.warnings]).toEqual([expected, formulas, true, []]);
});

test.each([
  ':) :-( <3',
  '`:tada:`',
  'a:b:c',
  '10:100:20',
  'std::thread::spawn',
  '\\:tada:',
  ':constructor:',
  'https://example.com/a-:tada:-b',
  '[example.com/:id:/a](/)',
])('%j has no emoji', async (body) => {
  expect(await render(body)).not.toMatch(/\p{Extended_Pictographic}|function/u);
});

test.each([
  [`${OWN} =50%x`, 'width="50%"'],
  [`${OWN} =x200`, 'width="400" height="200"'],
  [`${OWN} =300x200`, 'width="300" height="150"'],
  [`<${OWN}>  't' =300x`, 'title="t" width="300" height="150"'],
  ['https://allowed.example/a_(1).png =x200', 'height="200"'],
  ['<https://allowed.example/a b.png> =300x200', 'width="300" height="200"'],
])('the image (%s) gets %s', async (target, attributes) => {
  const { html } = await renderMarkdown(`![a [b]](${target})`);
  const sizes = new Map([[OWN.replace('/images/', ''), { width: 1000, height: 500 }]]);
  expect(finishImages(html, ['allowed.example'], sizes)).toContain(`alt="a [b]" ${attributes} loading=`);
});

test("a box's title is searched, is not the lead, and is not translated", async () => {
  const { html, text, lead } = await renderMarkdown(':::tip[Note]\na\n:::\n\n:::details 題\nb\n:::\n\nc');
  expect({ text, lead }).toEqual({ text: 'Note\na\n題\nb\nc', lead: 'c' });
  expect(translateLabels(html, 'ja')).toContain('>Note<');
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
    ':::details ',
    ':::note',
    ':::tip[',
    '{#',
    '}',
    ' title=',
    '[!TIP]',
    '- [x] ',
    ' =9x)',
    'js:',
    'https://a.example/',
    '@[card](',
    OWN,
  ];
  const tag =
    /<\/?(?:p|br|hr|h\d|a|img|em|strong|s|small|code|pre|span|div|blockquote|[uo]l|li|table|t[rhd]|thead|tbody|details|summary|figure|figcaption|input)(?: (?:href|src|alt|title|class|start|tabindex|id|role|type|width|loading|decoding|aria-\w+)="[^"<>]*"| disabled| checked)*>/g;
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

test("the guide's examples render as it says, with no warning", async () => {
  const body = [...GUIDE.matchAll(/^~~~markdown\n(.*?)^~~~$/gms)].map(([, example]) => example).join('\n');
  const { html, text, facts } = await renderMarkdown(body);
  const parts = [
    '<h2 id="heading"',
    '<s>',
    'class="task"',
    '<ol>',
    '<blockquote>',
    'footnote-ref',
    'callout tip',
    '<details>',
    '<figcaption>',
    'line-added',
    '<table>',
    'katex-display',
    'class="diagram"',
  ];
  for (const part of parts) expect(html).toContain(part);
  expect(text).not.toMatch(/\*\*|```|\| |^:::|\$|\[!|<br|Readers never/m);
  expect(facts.warnings).toEqual([]);
});

describe('comments', () => {
  test.each([
    'a <!-- SECRET --> b',
    '<!--\nSECRET\n\n```\nSECRET\n-->\n\nb <!-- SECRET -->',
    'a <!-- SECRET\n\nSECRET --> b',
    'a <!-- ` SECRET --> b <!-- SECRET ` -->',
    '> - <!-- SECRET\n>   SECRET -->',
    '## a <!-- SECRET -->',
    '| a |\n|-|\n| b | <!-- SECRET --> |',
    `![a <!-- SECRET -->](${OWN} "<!-- SECRET -->")`,
    `<!-- ![SECRET](${OWN}) [a](https://SECRET.example) -->`,
    ':::details <!-- SECRET -->\na\n:::',
    '```js:<!-- SECRET -->\na\n```',
    '$$\nx <!-- SECRET -->\n$$',
    '[^unused]: <!-- SECRET -->',
    '<!<!-- a -->-- SECRET -->',
    '[//]: #(SECRET)',
    '[//]: #(a) <!-- b\nSECRET\n-->',
    '[//]: # (a) <!-- b\nSECRET\n-->',
    '[//]: # (a) <!-- b --> <!--\n\nSECRET --> <!--\nSECRET\n-->',
    '[//]: # (a) <!-- b\n[//]: # (c --> SECRET)',
    '[//]: # (a) <!--\n<!-- b --><!-- never closed\nSECRET',
    '[//]: # (a) <!-- b\n[//]: # (c -->\nSECRET)',
    '[//]: #(a\n<!-- b)\nSECRET\n-->',
    '[//]: #(a\n[//]: # "b)\nSECRET"',
    '[//]: # (SECRET)\r\n[comment]: <> "SECRET"',
    'a\n\n<!-- never closed\n\nSECRET',
    '> - <!-- never closed SECRET',
    'C:\\\\<!-- SECRET -->',
    '[//]: # (a\nSECRET)\n\nb',
    '[//]:\t#\n  "SECRET \\"\nSECRET"',
    '> 1. [//]: # (SECRET)',
    '- a\n\n    [//]: # (SECRET)',
  ])('in %j reach nothing that is made for readers', async (body) => {
    const { facts, ...forReaders } = await renderMarkdown(body);
    const { comments, ...otherFacts } = facts;
    expect(JSON.stringify([forReaders, otherFacts])).not.toMatch(/SECRET/i);
    expect(comments.join()).toContain('SECRET');
  });

  test.each([
    '`<!-- a -->`',
    '```html\n<!-- a -->\n```',
    '    <!-- a -->',
    '<!-- b --> `<!-- a -->`',
    '\\<!-- a -->',
    '`<!--` a `-->`',
    'Start one with <!-- a',
    '```\n[//]: # (<!-- a)\n```',
  ])('in %j are code or text, and stay', async (body) => {
    expect((await renderMarkdown(body)).text).toContain('<!-- a');
  });

  test.each([
    ['[//]: # (a\nb)\nc (d)', 'c (d)'],
    ['[//]: # (a) <!-- b\nc -->\nd', 'd'],
    ['[//]: # (a) <!-- b\nc', 'c'],
    ['[//]: # (a <!-- b)\nc --> d', 'c --> d'],
    ['> [//]: # (a)\n> b', '> \n> b'],
    ['[//]: # (a\n\nb (c)', '\nb (c)'],
    ['    [//]: # (code)', '    [//]: # (code)'],
  ])('in %j leave %j', async (body, rest) => {
    expect((await renderMarkdown(body)).markdown).toBe(rest);
  });
});

test.each([
  [
    '<!--\n-->\n\n<div class="a">x</div> `<b>` Array<string>',
    /^HTML shows as text: "<div class=\\"a\\">" on line 4\. /,
  ],
  ['a\n\n```jvascript\na\n```', /unknown language.*"```jvascript" on line 3/],
  ['`<b>`\n\n<b>\n<b>\n\n<b>', /"<b>" on line 3; "<b>" on line 4; "<b>" on line 6\./],
  ['a\n$\\frac{1$', /broken formula.* on line 2: .*expected '\}'/i],
  [':::aside\na\n:::', /":::aside" on line 1/],
  ['## 準備\n[a](#準備) [b](#実行)', /"#実行" leads to no heading/],
  ['<!-- a', /never closed/],
])('%j gets one warning', (body, warning) => {
  expect(factsOf(body).warnings.map(inEnglish)).toEqual([expect.stringMatching(warning)]);
});

describe('a short formula cannot make a long page', () => {
  const macro = (length) => `\\def\\a{${'x+'.repeat(length / 2)}}`;
  test.each([
    ['a macro inside a long colour', `$${macro(200)}\\color{${'a'.repeat(9000)}}${'\\a'.repeat(130)}$`],
    ['a long colour', `$\\textcolor{${'a'.repeat(5000)}}{${'x+'.repeat(2400)}}$`],
    ['a long macro that is used often', `$${macro(5000)}${'\\a'.repeat(990)}$`],
    ['many formulas with macros', `$${macro(40)}${'\\a'.repeat(50)}$ `.repeat(60)],
    ['a macro that doubles its argument', '$\\def\\a#1{\\a{#1#1}}\\a x$'],
    ['a count of columns', '$\\begin{alignedat}{999999999}a\\end{alignedat}$'],
  ])('with %s', async (_, body) => {
    const { html, facts } = await renderMarkdown(body);
    expect(html.length).toBeLessThan(250_000 + 201 * body.length);
    expect(facts.warnings.map(inEnglish)).toEqual([expect.stringContaining('broken formula')]);
  });

  test.each([
    ['the longest formula', `$${'x+'.repeat(4999)}x$`],
    ['thousands of short ones', '変数 $x_i$ と '.repeat(3000)],
    ['an ordinary macro', '$\\newcommand{\\n}[1]{\\langle #1,#1\\rangle}\\n{a}+\\color{red}\\n{b}$'],
  ])('and %s is typeset', (_, body) => {
    expect(factsOf(body).warnings).toEqual([]);
  });
});

test("the dialect's own words are translated, and an author's are not", async () => {
  const html = await render('> [!WARNING]\n> Note\n\n:::details\na\n:::\n\n:::details Details\nb\n:::\n\n- [x] Done');
  expect(translateLabels(html, 'ja')).toMatch(/>警告<.*>Note<.*>詳細<.*>Details<.*"完了">Done/s);
});
