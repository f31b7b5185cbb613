import { expect, test } from 'vitest';
import { wrap } from '../../src/host/terminal/questions/wrap.ts';

test.each([
  ['a wide character takes two columns, and is never halved', 'a日本語', ['a日', '本語']],
  ['a compatibility kanji is not normalized', '\uFA19田', ['\uFA19田']],
  ['a decomposed kana is not composed', 'か\u3099き', ['か\u3099き']],
  ['an emoji and its skin tone count as two, as some terminals draw them', '👍🏽!', ['👍🏽', '!']],
  ['a style continues in the next row', '\u001B[31m日本語', ['\u001B[31m日本\u001B[0m', '\u001B[31m語']],
])('in four columns, %s', (_, line, rows) => {
  expect(wrap(line, 4)).toEqual(rows);
});
