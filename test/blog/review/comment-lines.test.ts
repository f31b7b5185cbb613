import fc from 'fast-check';
import { expect, test } from 'vitest';
import { followLines } from '../../../src/blog/review/comments/following.ts';
import { findSelection } from '../../../src/blog/review/comments/lines.ts';

const BODY = `<!-- 同じ言葉
-->
同じ言葉と[リンク](https://example.com/同じ言葉)です。[^1]
続きの \`code\` と &amp; 記号。

[^1]: 脚注の同じ言葉

| 列 | 値 |
|---|---|
| 同じ言葉 | $x^2$ の場合 |

\`\`\`ts:同じ.ts
const a = 1;
const b = 2;
\`\`\`

> - 引用の
>   二行目

> [!NOTE]
> 補足です`;

test.each([
  ['words across a link', '言葉とリンクです', 0, 3],
  ['the second line of a paragraph', '続きの code と & 記号', 0, 4],
  ['words that run over two lines', 'リンクです。[1]\n続きの', 0, 3],
  ['the first of the same words', '同じ言葉', 0, 3],
  ['the second, in a table', '同じ言葉', 1, 10],
  ['the third, in a footnote, which the page puts last', '同じ言葉', 2, 6],
  ['more of them than there are', '同じ言葉', 9, 6],
  ['a line of code', 'const b', 0, 14],
  ['a line in a list in a quotation', '二行目', 0, 18],
  ['words in an alert', '補足です', 0, 21],
  ['words that are nowhere', 'どこにもない文', 0, undefined],
])('a selection of %s is found', (_, selected, occurrence, line) => {
  expect(findSelection(BODY, selected, occurrence)?.line).toBe(line);
});

test.each([
  ['a removed line is not taken for a namesake', 'a\n}\nb\n}\nc', 'a\n}\nb\nc', { line: 4 }, { line: 4, isGone: true }],
  ['nor for a new line that has it inside', 'a\n}\nb\nc', 'a\nb\nc\nssl: {},', { line: 2 }, { line: 2, isGone: true }],
  [
    'changed words are not taken for the same ones in another edited line',
    '表のタイムアウトの値\n間\n結論はタイムアウトです',
    '表の待ち時間の値\n間\n結論はやはりタイムアウトです',
    { line: 1, selected: 'タイムアウト' },
    { line: 1, isGone: true },
  ],
  [
    'words that stand twice are followed into their own edited line, past a new paragraph',
    '表のタイムアウトの値です\n\n結論はタイムアウト',
    '新しいタイムアウトの話\n\n表のタイムアウトの既定値です\n\n結論はタイムアウト',
    { line: 1, selected: 'タイムアウト' },
    { line: 3, isGone: false },
  ],
  [
    'a line that only grew is kept',
    'a\n本文です。\nb',
    'a\n本文です。追記。\nb',
    { line: 2 },
    { line: 2, isGone: false },
  ],
  [
    'a changed line points to its edited form',
    'a\nサーバの話です\nb',
    'a\n前置き\nサーバーの話です\nb',
    { line: 2 },
    { line: 3, isGone: true },
  ],
])('%s', (_, before, after, anchor, expected) => {
  expect(followLines(before, after, [anchor])).toEqual([expected]);
});

test('whatever is added, removed or moved, a comment is on its own line, or is gone exactly when that is', () => {
  const lines = fc.shuffledSubarray(
    [...'abcdefghijkl'].map((letter) => `line ${letter}.`),
    { minLength: 1 },
  );
  const property = fc.property(lines, lines, (before, after) => {
    const followed = followLines(
      before.join('\n'),
      after.join('\n'),
      before.map((_, index) => ({ line: index + 1 })),
    );
    for (const [index, { line, isGone }] of followed.entries()) {
      expect(isGone).toBe(!after.includes(before[index]));
      expect(after[line - 1]).toEqual(isGone ? expect.any(String) : before[index]);
    }
  });
  fc.assert(property, { seed: 20270101, numRuns: 500 });
});

test('a <br> starts no line of the source, unless one follows it', () => {
  expect(findSelection('一<br>二<br>\n三\n四', '二', 0)?.line).toBe(1);
  expect(findSelection('一<br>二<br>\n三\n四', '四', 0)?.line).toBe(3);
});
