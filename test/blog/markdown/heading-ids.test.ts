import { expect, test } from 'vitest';
import { forFeed } from '../../../src/blog/markdown/finishing/finish.ts';
import { outlineOf } from '../../../src/blog/markdown/locating/outline.ts';
import { factsOf, renderMarkdown } from '../../../src/blog/markdown/render.ts';

const idsOf = (body) => factsOf(body).headings.map(({ id, aliases }) => [id, ...aliases]);

test.each([
  ['its own id, and the usual one too', '## Set up {#useState}', [['useState', 'set-up']]],
  ['an id after closing hashes', '## A ## {#b}', [['b', 'a']]],
  ['an id on an underlined heading', 'A {#準備}\n---', [['準備', 'a']]],
  ['an id that is given twice', '## A {#x}\n## B {#x}', [['x', 'a'], ['b']]],
  ['an id that an earlier heading would get', '## X\n## B {#x}', [['x-1'], ['x', 'b']]],
  ["a footnote's id", '## A {#fn1}\n## B {#fnref1:1}\n## fn2', [['a'], ['b'], ['section-fn2']]],
  ["a diagram's id", '## Mermaid diagram 1', [['section-mermaid-diagram-1']]],
  [
    'braces that are escaped, or code',
    '## A \\{#x}\n## `{#if}`',
    [
      ['a-x', 'a-{#x}'],
      ['if', '{#if}'],
    ],
  ],
  [
    "Zenn's id",
    '## TL;DR\n## TL;DR',
    [
      ['tldr', 'tl;dr'],
      ['tldr-1', 'tl;dr-1'],
    ],
  ],
  ["Zenn's id without a formula", '## 式 $x$', [['式-x', '式']]],
  [
    "Qiita's id for signs alone",
    '## $\n## ++',
    [
      ['section-', '$'],
      ['section--1', '++', '-1'],
    ],
  ],
  ["Qiita's id after an image", '## ![a](/a.png) b', [['b', '-b']]],
  ["an emoji's name", '## :tada: Done', [['tada-done', ':tada:-done']]],
])('a heading with %s', (_, body, ids) => {
  expect(idsOf(body)).toEqual(ids);
});

test('the page, the contents and the outline show a heading without its id', async () => {
  const body = '## Set *up* {#start}';
  const { text, facts } = await renderMarkdown(body);
  expect(text).toBe('Set up');
  expect(facts.headings).toEqual([{ level: 2, text: 'Set up', id: 'start', aliases: ['set-up'] }]);
  expect(outlineOf(body)).toEqual([{ level: 2, heading: 'Set *up*', offset: 0 }]);
});

test('an alias is an escaped id on the page, and is left out of feeds', async () => {
  const { html } = await renderMarkdown('## "a" <b>');
  expect(html).toContain('<span class="alias" id="&quot;a&quot;-&lt;b&gt;"></span>');
  expect(forFeed(html, 'https://blog.example/', 1000)).not.toContain('alias');
});

test.each(['#tl%3Bdr', '#tl;dr', '#tldr', '#100%25', '#Own', '#top'])('the link %s is not dead', (link) => {
  expect(factsOf(`## TL;DR\n## 100%\n## A {#Own}\n[a](${link})`).warnings).toEqual([]);
});
