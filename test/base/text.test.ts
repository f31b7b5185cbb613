import { expect, test } from 'vitest';
import { findInvisibles, revealInvisibles } from '../../src/base/invisible.ts';
import { fold, isLongerThan, shorten } from '../../src/base/text.ts';

test('a character outside the basic plane counts once, and is never cut in half', () => {
  expect(isLongerThan('𠮷𠮷𠮷', 3)).toBe(false);
  expect(isLongerThan('𠮷𠮷𠮷a', 3)).toBe(true);
  expect(shorten('a𠮷b', 2)).toBe('a…');
});

test.each(['👨‍👩‍👧‍👦', '❤️', '👩🏽‍💻', '1️⃣', '葛\u{E0100}飾', 'a\tb\r\n', '全角　空白'])(
  '%j has no invisible characters',
  (text) => {
    expect([...findInvisibles(text)]).toEqual([]);
  },
);

test.each([
  ['a\u200Bb', 'a<U+200B>b'],
  ['\u202Etxt', '<U+202E>txt'],
  ['\u001B[2J\u009B', '<U+001B>[2J<U+009B>'],
  ['ok\u{E0068}\u{E0069}', 'ok<U+E0068><U+E0069>'],
  ['😀\uFE0F\uFE0F\u{E0100}', '😀\uFE0F<U+FE0F><U+E0100>'],
  ['\u3164', '<U+3164>'],
])('%j is spelled out', (text, shown) => {
  expect(revealInvisibles(text)).toBe(shown);
});

test('a long run of combining marks is broken every 30, which keeps normalization linear', () => {
  expect(fold(`ｶﾞ a${'\u0301'.repeat(100_000)}${'\u0323'.repeat(100_000)}`)).toMatch(
    /^ガ á\u0301{29}\u034F\u0301{30}\u034F/,
  );
});

test('every character that is revealed as invisible is also found, on its own', () => {
  const all = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  expect(all.filter((unit) => [...findInvisibles(unit)].length)).toEqual(
    all.filter((unit) => revealInvisibles(unit) !== unit),
  );
});
