import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redirectKey } from '../../../src/blog/redirects/keys.ts';

test.each([
  ['a whole URL', 'https://old.example/2020/a/#top', '/2020/a'],
  ['an index file', '/a/index.html', '/a'],
  ['Japanese, in lower-case escapes', '/%e6%97%a5%e8%a8%98/', '/日記'],
  ['a decomposed kana', '/か\u3099', '/が'],
  ['doubled slashes', 'https://old.example//2020//a', '/2020/a'],
  ['an escaped question mark', '/why%3F', '/why%3F'],
  ['a lone percent sign', '/100%', '/100%25'],
  ['a query that names the page', '/?p=123&utm_source=x&fbclid=y', '/?p=123'],
  ['parameters in another order', '/?post_type=a&p=1', '/?p=1&post_type=a'],
  ['a query without a name', '/wiki?日記', '/wiki?日記'],
  ['another scheme', 'mailto:a@example.com', undefined],
])('the key of %s', (_, address, key) => expect(redirectKey(address)).toBe(key));

test('a key is its own key, so an export reads back the same', () => {
  const pieces = '/ // . .. %2F %2e %5C \\ % %25 %3F ? # %23 & %26 = + %20 %00 %FF index.html utm_a a 日 \u3099 \u3000';
  const address = fc
    .array(fc.constantFrom(' ', ...pieces.split(' ')))
    .map((parts) => `https://a.example/${parts.join('')}`);
  const property = fc.property(address, (given) => {
    const key = redirectKey(given);
    expect(redirectKey(key)).toBe(key);
  });
  fc.assert(property, { seed: 20270105, numRuns: 3000 });
});
