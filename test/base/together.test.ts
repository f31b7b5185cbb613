import { expect, test } from 'vitest';
import { readTogether } from '../../src/base/together.ts';

test('a read is shared by key, but never with one who asks after it has begun', async () => {
  let reads = 0;
  let late = null;
  const read = readTogether(async (key) => {
    late ??= read(key);
    return `${key}${++reads}`;
  });
  expect(await Promise.all([read('a'), read('b'), read('a')])).toEqual(['a1', 'b2', 'a1']);
  expect(await late).toBe('a3');
});
