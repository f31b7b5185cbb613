import fc from 'fast-check';
import { expect, test } from 'vitest';
import { measureJson } from '../../src/guard/json-size.ts';

test('no quote, backslash or bracket in a string counts, or hides what follows', () => {
  const text = fc.string({ unit: fc.constantFrom('"', '\\', '[', '{', ']', ',', 'あ') });
  fc.assert(
    fc.property(text, text, (key, value) => {
      expect(measureJson(JSON.stringify([{ [key]: value }, [[1, 2]]]))).toEqual({ depth: 3, values: 6 });
    }),
    { seed: 1 },
  );
});

test('a string without an end is measured as far as it goes', () => {
  expect(measureJson('["[[\\"')).toEqual({ depth: 1, values: 1 });
});
