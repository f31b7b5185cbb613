import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { htmlToMarkdown } from '../../../../src/blog/conversion/html/to-markdown.ts';
import { parseHtml, textOf } from '../../../../src/blog/conversion/html/tree.ts';
import { renderMarkdown } from '../../../../src/blog/markdown/render.ts';

const converts = (cases, options?) =>
  test.each(cases)('%s', (_name, html, markdown) => {
    expect(htmlToMarkdown(html, options)).toEqual({ text: markdown, losses: [] });
  });

describe('text', () => {
  converts([
    ['spaces move out of emphasis', 'a<b> b </b>c', 'a **b** c'],
    ['punctuation beside a letter moves out', 'a<b>(b)</b>c', 'a(**b**)c'],
    ['Japanese brackets stay in', 'は<strong>「猫」</strong>と', 'は**「猫」**と'],
    ['adjacent and nested runs join', '<b>a</b><strong>b<b>c</b></strong><i></i>', '**abc**'],
    ['emphasis ends at each line and block', '<b>a<br>b<p>c</p></b>', '**a**\n**b**\n\n**c**'],
    ['styles', '<span style="font-weight: bold">a</span> <font color=red>b</font> <u>c</u>', '**a** b c'],
    ['wrapped lines', '<p>one\n  two 日本\n語</p>', 'one two 日本語'],
    ['two breaks part paragraphs', 'a<br><br><br>b<p>&nbsp;</p>', 'a\n\nb'],
    ['the dialect', '$5 :tada: [^1] {#a} &lt;!-- 10:30:00', '\\$5 \\:tada: \\[^1\\] \\{#a} \\<!-- 10:30:00'],
    ['starts of lines', ':::note<br># a<br>1. b<br>- c<br>---', '\\:::note\n\\# a\n1\\. b\n\\- c\n\\---'],
    ['a bare URL', 'see https://example.com/_a_/b$c now', 'see https://example.com/_a_/b$c now'],
    [
      'a URL that touches text',
      '<a href="https://example.com/a">https://example.com/a</a>b',
      '<https://example.com/a>b',
    ],
    ['an address', 'Hi!<a href="/a (b).html">c</a>', 'Hi\\![c](/a%20%28b%29.html)'],
    ['keys and code', '<kbd>Ctrl</kbd>+<tt>`a*</tt>', '`Ctrl`+`` `a* ``'],
    ['raised and lowered', 'x<sup>2</sup> H<sub>2</sub>O y<sup>Q</sup>', 'x² H₂O y&NoBreak;$^{\\mathrm{Q}}$'],
    ['a raised link', 'a<sup><a href="/notes">1</a></sup>', 'a[1](/notes)'],
    ['ruby', '<ruby>稟議<rp>(</rp><rt>りんぎ</rt><rp>)</rp></ruby>', '稟議（りんぎ）'],
    ['q, cite and abbr', '<q>a</q> <cite>b</cite> <abbr title="Long">L</abbr>', '“a” *b* L (Long)'],
    [
      'hidden things',
      'a<!-- b --><p hidden>c</p><i style="display: none">d</i><style>e{}</style><noscript>f</noscript>',
      'a',
    ],
  ]);
});

describe('blocks', () => {
  converts([
    ['lists', '<ol start=9><li>a<ul><li>b</ul><li><p>c<li>d</ol>', '9. a\n   - b\n10. c\n11. d'],
    ['a list inside a list', '<ul><li>a</li><ul><li>b</li></ul></ul><ul><li>c</ul>', '- a\n  - b\n\n+ c'],
    ['tasks', '<ul><li><input type=checkbox checked> a</ul>', '- [x] a'],
    ['definitions', '<dl><dt>a<dd>b</dl>', '**a**\n\nb'],
    [
      'nested details',
      '<details><summary>A</summary><details>b</details></details>',
      '::::details A\n:::details\nb\n:::\n::::',
    ],
    [
      'a linked heading',
      '<a href="#Two">a</a><h2 id="one">b</h2><a name="Two"></a><h2>c</h2>',
      '[a](#Two)\n\n## b\n\n## c {#Two}',
    ],
    ['a link to nowhere', '<a href="#top">up</a>', 'up'],
    ['code', '<pre class="brush: js;">\n<span>a</span> &lt; 1<br>  ```\n</pre>', '````js\na < 1\n  ```\n````'],
    ['a language and a file', '<pre data-lang="ruby:a.rb">a</pre>', '```ruby:a.rb\na\n```'],
    [
      'numbered code',
      '<div class="language-c"><pre><code><table><tr><td class="gutter"><pre>1\n2\n</pre></td><td><pre>a\n b\n</pre></td></tr></table></code></pre></div>',
      '```c\na\n b\n```',
    ],
    [
      'a table with spans',
      '<table><caption>T</caption><tr><th colspan=2>a<tr><td rowspan=2 align=right>b|<td><ul><li>c<li>d</ul><tr><td><code>e|f</code></table>',
      'T\n\n| a |  |\n| ---: | --- |\n| b\\| | • c<br>• d |\n|  | `e\\|f` |',
    ],
    ['a table without a header', '<table><tr><th>a<td>b</table>', '|  |  |\n| --- | --- |\n| **a** | b |'],
    ['a layout table', '<table><tr><td><h2>a</h2>b</table>', '## a\n\nb'],
    [
      'code of several lines in cells',
      '<table><tr><th>Old<th>New<tr><td><pre>a\nb</pre><td>c</table>',
      '**Old**\n\n```\na\nb\n```\n\n**New**\n\nc',
    ],
  ]);
});

describe('images and embeds', () => {
  converts([
    [
      'sizes',
      '<img src=a width=40 height=9><img src=b style="width:50%"><img src=c height="20px">',
      '![](a =40x)![](b =50%x)![](c =x20)',
    ],
    [
      'a late image and a counter',
      '<img src="data:," data-src=a alt="[b]"><img src=c width=1 height=1>',
      '![\\[b\\]](a)',
    ],
    [
      'a caption',
      '<figure><a href=b><img src=a></a><figcaption>A <i>c</i></figcaption></figure>',
      '[![](a)](b)\n*A c*',
    ],
    ['YouTube', '<iframe src="//www.youtube.com/embed/ab-C?rel=0"></iframe>', 'https://www.youtube.com/watch?v=ab-C'],
    ['a gist', '<script src="https://gist.github.com/me/12ab.js"></script>', 'https://gist.github.com/me/12ab'],
    [
      'Speaker Deck',
      '<script class="speakerdeck-embed" data-id="1f" src="/embed.js"></script>',
      'https://speakerdeck.com/player/1f',
    ],
    ['another player', '<video title="Demo"><source src="a.mp4">No video</video>', '[Demo](a.mp4)'],
    [
      'a post from X',
      '<blockquote class="twitter-tweet"><p>Hi</p>&mdash; Me <a href="https://x.com/me/status/1">May 1</a></blockquote><script src="https://platform.twitter.com/widgets.js"></script>',
      '> Hi\n>\n> — Me [May 1](https://x.com/me/status/1)',
    ],
  ]);

  test('a drawing becomes an SVG file of its own', () => {
    const { text } = htmlToMarkdown('<svg viewBox="0 0 1 1"><title>Dot</title><circle r=1 /></svg>');
    const [, data] = /^!\[Dot\]\(data:image\/svg\+xml;base64,(.+)\)$/.exec(text);
    expect(atob(data)).toMatch(
      /^<svg viewBox="0 0 1 1" xmlns="[^>]+><title>Dot<\/title><circle r="1"><\/circle><\/svg>$/,
    );
  });

  test('forms and unknown scripts are losses', () => {
    expect(htmlToMarkdown('a<form action="/b"><input></form><script src="/w.js"></script>')).toEqual({
      text: 'a',
      losses: [
        { sample: '<form action="/b">', outcome: 'was left out.' },
        { sample: '<script src="/w.js">', outcome: 'was left out.' },
      ],
    });
  });
});

describe('inside Markdown', () => {
  converts(
    [
      ['text and placeholders pass', '<b>a `b` \ue0001\ue001</b>', '**a `b` \ue0001\ue001**'],
      ['an entity stays text', '<i>a &lt;!-- b</i><code>&lt;</code>', '*a \\<!-- b*`<`'],
      ['blocks keep their lines', '<div>\n\n- a\n  - b\n\n</div>', '- a\n  - b'],
      ['ids and links may concern the rest', '<h2 id="a">b</h2><a href="#c">d</a>', '## b {#a}\n\n[d](#c)'],
    ],
    { holdsMarkdown: true },
  );
});

test('endless nesting is refused', () => {
  expect(() => htmlToMarkdown('<div>'.repeat(100_000))).toThrow('nested more than 500');
});

test('readers get the same characters, whatever the text and its tags', async () => {
  const words = fc.constantFrom(
    ...'a b1 猫 「 」 。 * ** _ ~ ~~ ` $ \\ [ ] ( ) ! ^ @ # - + = | : ::: :tada: {#a} 1. &amp; &amp;lt; &lt; &gt; &lt;!-- --&gt; &lt;br&gt; " https://example.com/a_b'.split(
      ' ',
    ),
    ...[' ', ' ', '<br>', '&nbsp;'],
  );
  const tags = fc.constantFrom('b', 'i', 's', 'code', 'span', 'a href="/x"', 'p', 'h2', 'blockquote');
  const { html } = fc.letrec((tie) => ({
    html: fc.array(fc.oneof({ maxDepth: 3 }, words, words, tie('tagged')), { maxLength: 5 }).map((all) => all.join('')),
    tagged: fc.tuple(tags, tie('html')).map(([tag, inner]) => `<${tag}>${inner}</${tag.split(' ')[0]}>`),
  }));
  const shown = (page) => parseHtml(page).map(textOf).join('').replace(/\s/g, '');
  await fc.assert(
    fc.asyncProperty(html, async (page) => {
      const { text } = htmlToMarkdown(page);
      expect(shown((await renderMarkdown(text, [], false)).html), text).toBe(shown(page));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
