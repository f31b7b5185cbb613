import { expect, onTestFinished, test, vi } from 'vitest';
import { openStore } from '../../src/db/open.ts';
import { sharedCounts } from '../../src/db/shared-counts.ts';
import { createRateLimit } from '../../src/guard/rate-limit.ts';
import { newLocation } from '../support/blog.ts';
import { describeWith } from '../support/needs.ts';

/** Makes the attempts all at once, and tells which were let in. */
async function burst(limit, count, key = 'one') {
  const waits = await Promise.all(Array.from({ length: count }, () => limit.take(key)));
  return waits.map((wait) => wait === 0);
}

test.each([
  ['in memory', undefined],
  ['while the shared table is out of reach', { query: () => Promise.reject(new Error('unreachable')) }],
])('%s, a burst is let in up to the limit, and again in the next minute', async (_name, shared) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const limit = createRateLimit(3, { name: 'test', shared });
  expect(await burst(limit, 1)).toEqual([true]);
  expect(await burst(limit, 4)).toEqual([true, true, false, false]);
  expect(await limit.take('one'), 'the seconds to wait').toBe(60);
  expect(await burst(limit, 1, 'other'), 'another key').toEqual([true]);
  vi.advanceTimersByTime(60_001);
  expect(await burst(limit, 4), 'the next minute').toEqual([true, true, true, false]);
});

describeWith('postgres', 'two instances', () => {
  test('let in exactly the limit of their bursts together, with one write for each burst', async () => {
    const store = await openStore(await newLocation('postgres'), { create: true });
    onTestFinished(() => store.db.destroy());
    const shared = sharedCounts(store);
    const query = vi.spyOn(shared, 'query');
    const instances = [1, 2].map(() => createRateLimit(7, { name: 'test', shared }));
    const admitted = await Promise.all(instances.map((limit) => burst(limit, 5)));
    expect(admitted.flat().filter(Boolean)).toHaveLength(7);
    expect(query).toHaveBeenCalledTimes(2);
  });
});
