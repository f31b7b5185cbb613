import { expect, test } from 'vitest';
import { z } from 'zod';
import { parseInput } from '../../src/guard/input.ts';
import { startBlog } from '../support/blog.ts';

const schema = z
  .strictObject({
    text: z.string(),
    count: z.int().min(1),
    flag: z.boolean().nullable(),
    rows: z.array(z.strictObject({ id: z.int(), tags: z.array(z.string()) })),
    map: z.record(z.string(), z.int()),
    either: z.union([z.string().max(3), z.array(z.int())]),
    neither: z.union([z.boolean(), z.array(z.int())]),
  })
  .partial();
const parse = (input) => parseInput('tool', schema, input);

test.each([
  ['a number and a boolean', { count: '3', flag: 'false' }, { count: 3, flag: false }],
  ['an object', { map: '{"a":"1"}' }, { map: { a: 1 } }],
  ['one of a union', { neither: '[1]' }, { neither: [1] }],
  [
    'strings within strings',
    { rows: JSON.stringify([JSON.stringify({ id: '1', tags: '["[2]"]' })]) },
    { rows: [{ id: 1, tags: ['[2]'] }] },
  ],
  [
    'nothing where a string will do',
    { text: '[1]', either: '[1]', count: '1' },
    { text: '[1]', either: '[1]', count: 1 },
  ],
])('it decodes %s', (_, input, expected) => {
  expect(parse(input)).toEqual(expected);
});

test.each([
  ['broken JSON', { rows: '[{"id":1' }, 'rows: expected array, received a string that does not hold one as JSON'],
  ['JSON of another type', { rows: '{}' }, 'rows: expected array'],
  ['an empty string', { count: '' }, 'count: expected number'],
  ['a word for a boolean', { flag: 'no' }, 'flag: expected boolean'],
  ['a fault inside the JSON', { rows: '[{"id":1}]' }, 'rows.0.tags: required, but missing'],
  ['a number out of bounds', { count: '0' }, 'count: Too small'],
  ['a string that is too long for its choice', { either: '[1,2]' }, 'either: '],
  [
    'too many values in all',
    { rows: [1, 2, 3].map((id) => ({ id, tags: JSON.stringify(Array(40_000).fill('')) })) },
    '100,000',
  ],
])('it refuses %s', (_, input, reason) => {
  expect(() => parse(input)).toThrow(reason);
});

test('a tool takes such arguments, and a body that looks like JSON stays text', async () => {
  const { call } = await startBlog();
  await call('create_article', { title: '1', body: '["a"]', topics: '["設計"]' });
  await call('update_article', { id: '1', base_revision: '1', edits: '[{"old_text":"a","new_text":"{}"}]' });
  expect(await call('get_article', { id: 1 })).toMatchObject({ title: '1', body: '["{}"]', topics: ['設計'] });
});
