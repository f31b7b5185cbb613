import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partsOf, visiblePieces, wrap } from '../../src/host/terminal/questions/wrap.ts';

test.each([
  ['a wide character takes two columns, and is never halved', 'a日本語', ['a日', '本語']],
  ['a character that Japanese terminals draw wide takes two', '①→※', ['①→', '※']],
  ['half-width kana and their voicing marks take one each', 'ｶﾞｷﾞｸﾞ', ['ｶﾞｷﾞ', 'ｸﾞ']],
  ['a compatibility kanji is not normalized', '\uFA19田', ['\uFA19田']],
  ['a decomposed kana is not composed', 'か\u3099き', ['か\u3099き']],
  ['an emoji and its skin tone count as two, as some terminals draw them', '👍🏽!', ['👍🏽', '!']],
  ['a style continues in the next row', '\u001B[31m日本語', ['\u001B[31m日本\u001B[0m', '\u001B[31m語']],
  ['a line that fills its row adds no empty row', 'abcd\n\nef', ['abcd', '', 'ef']],
])('in four columns, %s', (_, text, rows) => {
  expect([...wrap([{ text, length: text.length }], () => 4)].map((row) => row.text)).toEqual(rows);
});

test.each([
  ['Japanese', '長'],
  ['combining marks, which take no columns', '\u0301'],
])('a page of one long line of %s reads only the start of it', (_, character) => {
  let read = 0;
  function* counted() {
    for (const piece of visiblePieces(character.repeat(5_000_000))) {
      read += piece.length;
      yield piece;
    }
  }
  const [, , third] = wrap(counted(), () => 80);
  expect(third.text).toContain(character);
  expect(read).toBeLessThan(20_000);
});

test('cutting text into parts loses nothing, and halves no character or CRLF', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', '𠮷', '\r\n'), maxLength: 30, size: 'max' });
  const property = fc.property(texts, fc.integer({ min: 2, max: 9 }), (text, length) => {
    const parts = [...partsOf(text, length)];
    expect(parts.join('')).toBe(text);
    expect(parts.filter((part) => !part.isWellFormed() || part.endsWith('\r'))).toEqual([]);
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});
