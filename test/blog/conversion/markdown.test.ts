import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { convertBody } from '../../../src/blog/conversion/convert.ts';
import { renderMarkdown } from '../../../src/blog/markdown/render.ts';

const MARKUPS = {
  Qiita: { generator: 'Qiita', language: 'markdown', breaksLines: true },
  Zenn: { generator: 'Zenn', language: 'markdown', breaksLines: true },
  Jekyll: {
    generator: 'Jekyll',
    language: 'markdown',
    breaksLines: false,
    variables: { site: { url: 'https://old.example', baseurl: '/blog' }, page: { title: 'Hello' } },
    templates: { 'photo.html': '<img src="{{ include.file | relative_url }}" alt="{{ include.alt }}">' },
  },
  Hugo: {
    generator: 'Hugo',
    language: 'markdown',
    breaksLines: false,
    variables: { site: { Params: { Version: '1.2' } }, page: {} },
    templates: {
      key: '<kbd>{{ .Get 0 }}</kbd>',
      memo: '{{ if .Inner }}{{ end }}',
      later: '{{ $unused := .Inner }}',
      alike: '{{ $in := .Inner }}{{ $info := .Get 0 }}{{ $info }}',
      local: '{{ if hugo.IsServer }}{{ .Inner }}{{ end }}',
    },
  },
  Docusaurus: { generator: 'Docusaurus', language: 'mdx', breaksLines: false },
  Markdown: { generator: 'Markdown', language: 'markdown' },
};
const SAME = Symbol('the body stays as it is');

// biome-ignore format: a case on each line
const CASES = {
  Qiita: [
    ['an image with a width', '<img width="300" alt="図" src="https://a.example/a.png">', '![図](https://a.example/a.png =300x)'],
    ['bold, colour and a raised digit', '<b>太字</b>と<font color="red">**赤**</font>と x<sup>2</sup>', '**太字**と**赤**と x²'],
    ['code and a formula in an element', '<b>`a  <i>` $a<b$</b>', '**`a  <i>` $a<b$**'],
    ['details', '<details><summary>答え</summary><div>\n\n```js\n<b>1</b>\n```\n</div></details>', ':::details 答え\n```js\n<b>1</b>\n```\n:::'],
    ['details in a box', ':::note\n<details>\n<summary>a</summary>\n\nb\n</details>\n:::', '::::note\n\n:::details a\nb\n:::\n\n::::'],
    ['details in a list', '- a\n  <details><summary>b</summary>\n\n  c\n  </details>\n- d', '- a\n  \n  :::details b\n  c\n  :::\n\n- d'],
    ['indented code in details', '<details>\n\n    <b>a</b>\n\n</details>', ':::details\n    <b>a</b>\n:::'],
    ['a table after text', 'a\n<table><tr><th>b</th></tr>\n<tr><td>`c|d`</td></tr></table>\ne', 'a\n\n| b |\n| --- |\n| `c\\|d` |\n\ne'],
    ['a quotation with Markdown in it', '<blockquote>\n\n- a\n\n```\nb\n```\n</blockquote>', '> - a\n>\n> ```\n> b\n> ```'],
    ['a centred image, indented', '<div align="center">\n    <img src="a.png">\n</div>', '![](a.png)'],
    ['a hidden element', 'a\n\n<div style="display: none">\n\nsecret\n\n</div>', 'a\n\n'],
    ['an anchor before a heading', '<a name="top"></a>\n## 見出し', '## 見出し {#top}'],
    ['an anchor around a heading\'s text', '## <a name="b">A</a>', '## A {#b}'],
    ['a heading in HTML', '<h2 id="b">A</h2>c', '## A {#b}\n\nc'],
    ['a tag that closes nothing', '- a</p>', '- a'],
    ['a link to an anchor in a section', '## A b\n\n<a id="here"></a>c [d](#here)', '## A b\n\nc [d](#a-b)'],
    ['a heading without its space', '##見出し\n#tag', '## 見出し\n#tag'],
    ['spaces just inside tags', '<font color="red">Do not </font>run<a href="a"> it</a> <b>Note: </b>b', 'Do not run [it](a) **Note:** b'],
    ['a backslash before a closing tag', '<b>C:\\</b> <code>D:\\</code>', '**C:\\\\** `D:\\`'],
    ['indented tags in a fence right after a summary', '<details>\n<summary>a</summary>\n```html\n<ul>\n  <li>b</li>\n</ul>\n```\n</details>', ':::details a\n```html\n<ul>\n  <li>b</li>\n</ul>\n```\n:::'],
    ['pipes in code outside a table', '<code>a || b</code>, <code>c | d</code>', '`a || b`, `c | d`'],
    ['elements that touch', '<kbd>a</kbd><kbd>b</kbd> <i>c</i><i>d</i>', '`a`&NoBreak;`b` *c*&NoBreak;*d*'],
    ['a pipe in a cell', '| a | b |\n|-|-|\n| <code>c &#124; d</code> | e |', '| a | b |\n|-|-|\n| `c \\| d` | e |'],
    ['the indent of code in an element', '<details><summary>s</summary><pre>a:\n    b\n\n    c</pre></details>', ':::details s\n```\na:\n    b\n\n    c\n```\n:::'],
    ['HTML that is indented for looks', '<details>\n    <summary>a</summary>\n    <div>\n\nb\n</div>\n</details>', ':::details a\nb\n:::'],
    ['an indent that is in no list', 'a\n    <pre>b</pre>', 'a\n\n```\nb\n```'],
    ['a mention whose closing tag is in code', 'A <style> tag.\n\n<script> or `</script>`\n\n```\n<style>a{}</style>\n```\n', 'A <style> tag.\n\n or `</script>`\n\n```\n<style>a{}</style>\n```\n'],
    ['tags that are only mentioned', 'The <div> element, List<T>, \\<b>a\\</b> and a<br>b', SAME],
    ["other generators' marks", '{% if a %} {{ b }} {/* c */} %% d %%\nwrapped', SAME],
    ['a < before many apostrophes', `if a <b then ${"it's ".repeat(60)}`, SAME],
    ['a tag without an end', `<a ${"b='c' ".repeat(60)}`, SAME],
    ['a > in single quotes', "<img alt = 'a > b' src=c.png>", '![a > b](c.png)'],
    ['a comment', '<!-- <b>a</b> -->', SAME],
  ],
  Zenn: [
    ['a tag that Zenn showed as text', '<div class="a">\nb', SAME],
    ['a pair of tags that are mentioned', 'Vueでは<template>に書く。\n\n最後は</template>で閉じる。', SAME],
  ],
  Jekyll: [
    ['a link to a post', '[a]({{ site.baseurl }}{% post_url /x/2020-01-02-b %}#c)', '[a](2020-01-02-b.md#c)'],
    ['highlighted code', '{% highlight ruby linenos %}\nputs "<b>"\n\n  $$ = `a`\n{% endhighlight %}\nb', '```ruby\nputs "<b>"\n\n  $$ = `a`\n```\n\nb'],
    ['highlighted code in a list', '1. a\n\n   {% highlight sh %}\n   b\n   {% endhighlight %}', '1. a\n\n   ```sh\n   b\n   ```'],
    ['raw around code', '{% raw %}\n```\n{{ a }}\n```\n{% endraw %}\n', '```\n{{ a }}\n```\n'],
    ['raw within code', '```\n{% raw %}{% comment %}{% endraw %}\n```', '```\n{% comment %}\n```'],
    ['raw in prose', '{% raw %}{{ page.title }} {% gist 1 %}{% endraw %}', '{{ page.title }} {% gist 1 %}'],
    ['variables', '{{ page.title | upcase }} ![]({{ site.url }}{{ "/a.png" | relative_url }})', 'HELLO ![](https://old.example/blog/a.png)'],
    ["the site's own include", '{% include photo.html file="a.png" alt="b" %}', '![b](/blog/a.png)'],
    ["a theme's include", '{% include embed/youtube.html id="abc" %}', 'https://www.youtube.com/watch?v=abc'],
    ['indented HTML', '<div>\n  <p>a</p>\n\n    <pre>\nb\n\nc\n</pre>\n</div>\n\n    <b>d</b>', 'a\n\n```\nb\n\nc\n```\n\n    <b>d</b>'],
    ['a line of tildes in highlighted code', '{% highlight text %}\n~~~~~\n{% endhighlight %}\n\n{% highlight c %}\na*b*c\n{% endhighlight %}', '```text\n~~~~~\n```\n\n```c\na*b*c\n```'],
    ['a quoted tag in code', '```\n{{ "{% if a " }}%}\n```', '```\n{% if a %}\n```'],
    ['a hash that is no list of attributes', 'Ruby has {:a => 1}.', SAME],
    ['a table without headings, and a definition', '| a | b |\n| c | d |\n\nTerm\n: one\n: two', '| | |\n| --- | --- |\n| a | b |\n| c | d |\n\n**Term**  \none  \ntwo'],
    ['a space in an address', '[a](/b c.pdf) [d](e "f g")', '[a](/b%20c.pdf) [d](e "f g")'],
    ['a URL in Japanese at the end of a line', 'https://a.example/日本語\n次の文', SAME],
    ['attributes after code, and on an item', '- {: .a} Edit `b`{: .filepath}.', '- Edit `b`.'],
    ['formulas with rows, and beside a letter', 'So $$a\\\\&b$$ is the $$n$$th.', 'So $a\\\\&b$ is the $n$&NoBreak;th.'],
    ['a table of contents', '* TOC\n{:toc}\n\na', '\n\na'],
    ['attributes', '## A\n{: #b .c}\n\n![d](e.png){: width="50%"} [f](g){:target="_blank"}\n{: .note}\n', '## A {#b}\n\n![d](e.png =50%x) [f](g)\n'],
    ['a formula within a line', 'Let $$x$$ be.\n\n$$y$$', 'Let $x$ be.\n\n$$y$$'],
    ["MathJax's delimiters", 'a \\\\(x_1\\\\) \\[1\\]', 'a $x_1$ \\[1\\]'],
    ['escaped brackets and regular expressions', '\\[\\^\\\\x01\\] \\[a_b=c\\] \\\\(a\\\\zs\\\\)', SAME],
    ["Kramdown's id for a heading", '[a](#set-up)\n\n## 1. Set-up', '[a](#1-set-up)\n\n## 1. Set-up'],
    ['wrapped lines', 'one\ntwo  \nthree\n\n> 日本\n> 語\n\n- a\n  b', 'one two  \nthree\n\n> 日本語\n\n- a b'],
    ['a caption, an alert and a table', '![a](b)\n*c*\n\n> [!NOTE]\n> d\n\ne | f\n--|--\ng | h', SAME],
  ],
  Hugo: [
    ['references', '[a]({{< ref "posts/b#c" >}}) [d]({{< relref path="/e f.md" >}})', '[a](posts/b.md#c) [d](/e%20f.md)'],
    ['a figure', '{{< figure\n  src="a.png" alt="b"\n  caption="c" width=200 >}}', '![b](a.png =200x)\n*c*'],
    ['highlighted code', '{{< highlight go "linenos=table" >}}\na := 1\n{{< /highlight >}}', '```go\na := 1\n```'],
    ['embeds', '{{<youtube abc>}}\n\n{{< x user="a" id="1" >}}', 'https://www.youtube.com/watch?v=abc\n\nhttps://x.com/a/status/1'],
    ['boxes within boxes', '{{% notice warning %}}\n{{< details summary="a" >}}\nb\n{{< /details >}}\n{{% /notice %}}', '::::warning\n\n:::details a\nb\n:::\n\n::::'],
    ["the site's own shortcode, and a parameter", '{{< key Esc >}} {{% param version %}}', '`Esc` 1.2'],
    ['a shortcode as an example', '```\n{{</* ref "a" */>}}\n```', '```\n{{< ref "a" >}}\n```'],
    ['attributes', '## A {#b .c}\n\nd\n{.e}\n', '## A {#b}\n\nd\n'],
    ['dollar signs that are text', 'jQueryの$と$.ajax、`$と$`、$x+1$', 'jQueryの\\$と\\$.ajax、`$と$`、$x+1$'],
    ['formulas in capitals', '$X_L$, $ABC$, $(row, col)$ and $ x + 1 $', SAME],
    ['doubled backslashes in a formula', '$\\\\{x\\\\}$', '$\\{x\\}$'],
    ['an indented image and caption', '<div align="center">\n    <img src="a.png">\n\n    <p>b</p>\n</div>', '![](a.png)\n\nb'],
    ['indented code in a shortcode', '{{% note %}}\n    a\n    b\n{{% /note %}}', ':::note\n    a\n    b\n:::'],
    ['an example in highlighted code', '{{< highlight text >}}\n{{</* a */>}}\n{{< /highlight >}}', '```text\n{{< a >}}\n```'],
    ['a shortcode without an end', `{{< a "${'\\"b'.repeat(60)}`, SAME],
    ['escaped quotes in an argument', '{{< figure src="a.png" alt="a \\"b\\" c" >}}', '![a "b" c](a.png)'],
    ['lines that wrap beside Japanese punctuation', '設計・\n実装と\nGo', '設計・実装と Go'],
    ['an alert with a title', '> [!danger]- Mind\n> a', '> [!CAUTION]\n> **Mind**  \n> a'],
  ],
  Docusaurus: [
    ['an imported image', 'import a from \'./a.png\';\n\n<img src={a} width={20} style={{ border: 0 }} />', '\n\n![](./a.png =20x)'],
    ['a required image', '<img src={require("./b.png").default} alt="c" />', '![c](./b.png)'],
    ['tabs', '<Tabs>\n  <TabItem value="a" label="npm">\n    ```sh\n    b\n    ```\n  </TabItem>\n</Tabs>', '**npm**\n\n```sh\nb\n```'],
    ['a link and a string', '<Link to="/a">b</Link>{" "}c', '[b](/a) c'],
    ['ids of headings', '## A {/* #b */}\n\n## C \\{#d}', '## A {#b}\n\n## C {#d}'],
    ['a backslash at the end of a string', '<Link to="/a" title="C:\\">b</Link>', '[b](/a)'],
    ['an image in a very long line', `![](data:image/png;base64,${'A'.repeat(500_000)})`, SAME],
    ['a sentence that starts like a statement', 'export it first, as List<T>.', SAME],
  ],
  Markdown: [
    ["Obsidian's links", '![[図 1.png|300]] [[Note#Part|a]] [[1, 2]] ==b==', '![](図%201.png =300x) [a](Note.md#Part) [[1, 2]] **b**'],
    ['prose that an editor wrapped', `${'word '.repeat(14)}and\nmore.\n\nshort\nlines`, `${'word '.repeat(14)}and more.\n\nshort\nlines`],
    ['an example of a template', 'Write {{ user.avatar_url }} or x[[i]] at 100%% and 50%%.', SAME],
  ],
};

describe.each(Object.entries(CASES))('%s', (generator, cases) => {
  test.each(cases)('%s', (_, body, expected) => {
    expect(convertBody(body, MARKUPS[generator])).toEqual({ text: expected === SAME ? body : expected, losses: [] });
  });
});

test.each([
  ['Jekyll', '{% comment %}\n```\nSECRET\n{% endcomment %}'],
  ['Jekyll', '{%- comment -%}{% comment %}a{% endcomment %}SECRET{%- endcomment -%}'],
  ['Jekyll', '```\n{% comment %}SECRET{% endcomment %}\n```'],
  ['Jekyll', '{% if false %}SECRET{% endif %}'],
  ['Jekyll', '{% if jekyll.environment == "development" %}SECRET{% endif %}'],
  ['Jekyll', '{% capture a %}SECRET{% endcapture %}'],
  ['Jekyll', '{% endfor %} {% unless true %}SECRET{% endunless %}'],
  ['Jekyll', '{::comment}\nSECRET\n{:/comment}'],
  ['Hugo', '{{< comment >}}SECRET{{< /comment >}}'],
  ['Hugo', '{{< memo >}}SECRET{{< /memo >}}'],
  ['Hugo', '{{% later %}}\n\nSECRET\n\n{{% /later %}}'],
  ['Hugo', '{{< alike >}}SECRET{{< /alike >}}'],
  ['Hugo', '{{< local >}}SECRET{{< /local >}}'],
  ['Hugo', '{{< hugo-encrypt "word" >}}SECRET{{< /hugo-encrypt >}}'],
  ['Docusaurus', '{/* `a`\n\nSECRET */}'],
  ['Docusaurus', '{ /* SECRET */ }'],
  ['Docusaurus', 'export const a = "SECRET";'],
  ['Docusaurus', '{false && <p>SECRET</p>}'],
  ['Docusaurus', '<div style={{ display: "none" }}>SECRET</div>'],
  ['Docusaurus', '{\n/* SECRET */\n}\n\n{// SECRET\n}'],
  ['Docusaurus', '{import.meta.env.DEV && <p>SECRET</p>}'],
  ['Docusaurus', 'export const a = {\n  b: 1,\n\n  c: "SECRET"\n};'],
  ['Hugo', '<div style="display:none">\nSECRET\n\nSECRET'],
  ['Hugo', '<p hidden>SECRET'],
  ['Markdown', 'a %% SECRET %% b'],
  ['Markdown', '%%\n\nSECRET\n\n%%'],
  ['Markdown', '%% SECRET'],
  ['Markdown', 'In 2020%% SECRET %% and v2%%SECRET%%'],
  ['Markdown', '{/* SECRET */} {% comment %}SECRET{% endcomment %}'],
  ['Qiita', '<details><summary>a<!-- SECRET --></summary>\n<!--\nSECRET\n-->\n</details>'],
  ['Qiita', '<span hidden>SECRET</span><script>SECRET</script>'],
])('what %s hid stays hidden: %j', async (generator, body) => {
  const rendering = await renderMarkdown(convertBody(`Shown.\n\n${body}\n`, MARKUPS[generator]).text, [], false);
  expect(rendering.html).toContain('Shown.');
  expect(rendering.html + rendering.markdown).not.toContain('SECRET');
});

test('a tag that is not known is named, and its text or its URL is kept', () => {
  const body = '{{< chart a >}} {{< mark >}}b{{< /mark >}} {{< card url="https://c.example/" >}}';
  expect(convertBody(body, MARKUPS.Hugo)).toEqual({
    text: ' b <https://c.example/>',
    losses: [
      { sample: '{{< chart a >}}', outcome: expect.stringContaining('left out') },
      { sample: '{{< mark >}}', outcome: expect.stringContaining('text inside it was kept') },
      { sample: '{{< card url="https://c.example/" >}}', outcome: expect.stringContaining('became a link') },
    ],
  });
});

test('Liquid reads no file, and a loop that would not end is named', () => {
  expect(convertBody('{% include package.json %}{% render "package.json" %}', MARKUPS.Jekyll).text).toBe('');
  const { losses } = convertBody('{% for a in (1..999999999) %}a{% endfor %}', MARKUPS.Jekyll);
  expect(losses[0].outcome).toContain('could not be run');
});

test('a body may lose more elements than a function takes arguments', () => {
  const { losses } = convertBody('<input>'.repeat(140_000), { generator: 'Hatena Blog', language: 'html' });
  expect(losses).toHaveLength(140_000);
});

test('a converted body keeps its line ends', () => {
  expect(convertBody('<b>a</b>\r\n\r\nb\r\n', MARKUPS.Qiita).text).toBe('**a**\r\n\r\nb\r\n');
});

test('code is never touched, whatever it holds and whatever stands around it', () => {
  const marks =
    `<b>a</b>|<img src="a">|<details>|</details>|<!--|{% post_url a %}|{{ page.title }}|{{< ref "a" >}}|{:toc}|%% a %%|
    {/* a */}|[[a]]|:::|$$|\\(a_1\\)|##a|{% highlight a %}|{% endhighlight %}|import a from "a"|a={1}|==a==| |a`.split(
      /\|\s*/,
    );
  const line = fc
    .array(fc.constantFrom(...marks), { minLength: 1, maxLength: 4 })
    .map((parts) => `x${parts.join(' ')}x`);
  const around = fc.constantFrom(
    ['', ''],
    ['<b>a</b>', '<i>b</i>'],
    ['<details><summary>a</summary>', '</details>'],
    ['<div>', '</div>'],
  );
  const property = fc.property(
    fc.constantFrom(...Object.values(MARKUPS)),
    fc.array(line),
    line,
    around,
    fc.constantFrom('\n', '\n\n'),
    (markup, lines, span, [before, after], gap) => {
      const fence = ['```text', '  <li>', ...lines, '```'].join('\n');
      const { text } = convertBody(`${before}${gap}${fence}\n\nSee \`${span}\`.\n\n${after}\n`, markup);
      expect(text).toContain(fence);
      expect(text).toContain(`\`${span}\``);
    },
  );
  fc.assert(property, { seed: 17, numRuns: 600 });
});
