import { expect, test } from 'vitest';
import { DAY } from '../../../src/base/time.ts';
import { matchImports } from '../../../src/blog/imports/matching.ts';

const day = (number) => new Date(number * DAY).toISOString();
const own = (i) => ({ source: `${i}.md`, post_key: null, title: `Title ${i}`, body_hash: `body ${i}`, date: day(i) });
const other = (i) => ({ title: `Other ${i}`, body_hash: `other ${i}`, date: day(i + 5000) });

/** How often the matching reads a field, which stands in for its time. */
function readsFor(count, postAt, recordAt) {
  let reads = 0;
  function get(target, key) {
    reads++;
    return target[key];
  }
  const many = (make) => Array.from({ length: count }, (_, i) => new Proxy({ ...own(i), ...make(i) }, { get }));
  const records = many((i) => ({ root: '/old', old_blog: '/old', ...recordAt(i) }));
  matchImports({ root: '/new', posts: many(postAt), others: [] }, records);
  return reads;
}

/** Half of the posts stay as they were, so that the blog is known again. */
const half = (make) => (i) => (i % 2 ? make(i) : {});

test.each([
  [
    'one body on other days, in an export file',
    (i) => ({ ...other(i), post_key: `WordPress ${i}`, body_hash: 'same' }),
    (i) => ({ post_key: `WordPress ${i}`, body_hash: 'same' }),
  ],
  [
    'one body on two services',
    (i) => ({ post_key: `zenn:${i}`, body_hash: 'same' }),
    (i) => ({ post_key: `qiita:${i}`, body_hash: 'same' }),
  ],
  [
    'one name and title on other days',
    half((i) => ({ ...other(i), source: `new/${i}/a.md`, title: 'Same' })),
    half((i) => ({ source: `old/${i}/a.md`, title: 'Same' })),
  ],
  [
    'one key for other posts',
    half((i) => ({ ...other(i), post_key: 'Movable Type post' })),
    half(() => ({ post_key: 'Movable Type post' })),
  ],
  [
    'one title without a date, while the earlier files are still there',
    half((i) => ({ ...other(i), title: 'Same', date: null })),
    half((i) => ({ source: `${i - 1}.md`, title: 'Same', date: null })),
  ],
  ['many earlier blogs', other, (i) => ({ old_blog: `/old/${i}` })],
  [
    'many earlier blogs with one body',
    () => ({ body_hash: 'same' }),
    (i) => ({ old_blog: `/${i}`, body_hash: 'same' }),
  ],
])('matching grows in step with the posts: %s', (_, postAt, recordAt) => {
  expect(readsFor(800, postAt, recordAt) / readsFor(200, postAt, recordAt)).toBeLessThan(4.5);
});
