import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fold } from '../../../src/base/text.ts';
import { renderMarkdown } from '../../../src/blog/markdown/render.ts';
import { snippetOf } from '../../../src/blog/search/snippet.ts';
import { startBlog } from '../../support/blog.ts';

const FILLER = 'ここには関係のない説明が続きます。'.repeat(20);
const BODY = String.raw`速度は $\frac{dx}{dt}$ で、$\alpha \le 1$ とします。${FILLER}

$$
\sum_i \text{重み}_i
$$

~~~mermaid
flowchart LR
  A[下書き] -->|send it| B(承認)
  style A fill:#fde
~~~

${FILLER}最後に監視を足します。`;

test('a search shows each word, and no TeX or Mermaid', async () => {
  const { published, reader } = await startBlog();
  await published({ title: '設計', summary: '概要だけの言葉', body: BODY });
  await published({ title: '要約なし', slug: 'bare', body: String.raw`値は $\sqrt{2}$ です。` });
  async function snippetFor(query) {
    const html = await reader.text(`/search?${new URLSearchParams({ q: query })}`);
    return /<p class="summary">(.*?)<\/p>/s.exec(html.slice(html.indexOf('<article')))?.[1];
  }
  expect(await snippetFor('監視 速度')).toMatch(/^<mark>速度<\/mark>は … で、α≤1 とします。.* … .*<mark>監視<\/mark>/);
  expect(await snippetFor('承認')).toBe('下書き / send it / <mark>承認</mark>');
  expect(await snippetFor('重み')).toBe('… <mark>重み</mark>');
  expect(await snippetFor('概要 監視')).toMatch(/<mark>監視<\/mark>.*<mark>概要<\/mark>/);
  // Found by their source, and shown by their summary or their opening.
  expect(await snippetFor('flowchart')).toBe('概要だけの言葉');
  expect(await snippetFor('sqrt')).toBe('値は … です。');
});

test.each([
  ['sequenceDiagram\n  participant A as アプリ\n  A->>B: Ask to publish', 'アプリ / Ask to publish'],
  ['---\nconfig:\n  theme: dark\n---\nflowchart TD\n  a{"Ready?"} --> b[(Store)]', 'Ready? / Store'],
  ["%%{init: {'theme': 'dark'}}%%\ngraph LR\n  %% メモ\n  下書き-->承認\n  classDef x fill: red", '下書き / 承認'],
  ['classDiagram\n  class Shop {\n    +open()\n  }\n  Shop <|-- Cafe', ''],
])('the text of a diagram is its labels: %j', async (source, labels) => {
  expect((await renderMarkdown(`~~~mermaid\n${source}\n~~~`)).text).toBe(labels);
});

test('a snippet is short and has every word that the text has, however folding changes its length', () => {
  const filler = fc.tuple(fc.constantFrom('あ', '㍿', 'ｶﾞ', '…', '😀', 'x ', '\n'), fc.nat(1500));
  const spellings = ['ﾃﾞｰﾀ', 'ＡＰＩ', '監視', 'Retry'];
  const parts = fc.array(fc.tuple(filler, fc.constantFrom(...spellings)), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(parts, (chosen) => {
      const text = chosen.map(([[character, count], word]) => character.repeat(count) + word).join('');
      const snippet = snippetOf({ text, folded: fold(`${text}\ntitle`) }, [...spellings.map(fold), 'title']);
      for (const [, word] of chosen) expect(snippet).toContain(word);
      expect(snippet.length).toBeLessThan(200);
      expect(snippet.isWellFormed()).toBe(true);
    }),
    { seed: 1 },
  );
});
