import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EMPTY_CONTENT } from '../../../src/blog/articles/content.ts';
import { mergeContent } from '../../../src/blog/articles/text/merge.ts';

const withBody = (body) => ({ ...EMPTY_CONTENT, body });
const mergeBodies = (base, mine, theirs, takeTheirs) =>
  mergeContent(withBody(base), withBody(mine), withBody(theirs), takeTheirs);
/** One letter to a line. */
const spelled = (letters) => [...letters].join('\n');

describe('a merge of bodies', () => {
  test.each([
    ['edits far apart', 'abcde', 'Abcde', 'abcdE', 'AbcdE'],
    ['edits on adjacent lines', 'abc', 'Abc', 'aBc', 'ABc'],
    ['the same edit', 'abc', 'aBc', 'aBc', 'aBc'],
    ['the same edit, and one more beside it', 'abc', 'aBC', 'aBc', 'aBC'],
    ['an insertion beside an edit', 'abc', 'axbc', 'aBc', 'axBc'],
    ['the same insertion, and an edit after it', 'abc', 'axbc', 'axBc', 'axBc'],
    ['the same insertion, and an edit before it', 'abc', 'aBxc', 'abxc', 'aBxc'],
    ['a deletion beside an edit', 'abc', 'ac', 'abC', 'aC'],
    ['a line added after an edited last line', 'ab', 'abc', 'aB', 'aBc'],
  ])('takes %s', (_, base, mine, theirs, merged) => {
    expect(mergeBodies(spelled(base), spelled(mine), spelled(theirs))).toEqual({
      content: withBody(spelled(merged)),
      overlaps: [],
    });
  });

  test.each([
    ['two edits of one line', 'abc', 'aXc', 'aYc', { line: 2, mine: 'X', theirs: 'Y' }],
    ['an edit of a deleted line', 'abc', 'aXc', 'ac', { line: 2, mine: 'X', theirs: '' }],
    ['two insertions at one place', 'ab', 'abx', 'aby', { line: 3, mine: 'x', theirs: 'y' }],
    ['an insertion among deleted lines', 'abcd', 'ad', 'abxcd', { line: 2, mine: '', theirs: 'b\nx\nc' }],
  ])('asks about %s', (_, base, mine, theirs, overlap) => {
    const texts = [base, mine, theirs].map(spelled);
    const { content, overlaps } = mergeBodies(...texts);
    expect(overlaps).toMatchObject([overlap]);
    expect(content.body).toBe(spelled(mine));
    expect(mergeBodies(...texts, [overlaps[0].id]).content.body).toBe(spelled(theirs));
  });

  test('keeps CRLF, though a browser forgets it', () => {
    expect(mergeBodies('a\r\nb\r\n', 'A\nb\n', 'a\r\nB\r\n').content.body).toBe('A\r\nB\r\n');
  });

  test('loses neither side when the texts are too different to compare in time', () => {
    const lines = (prefix) => Array.from({ length: 100_000 }, (_, index) => `${prefix}${index}`).join('\n');
    const { overlaps } = mergeBodies(lines('a'), `${lines('b')}\nend`, lines('a').replace('a500\n', 'theirs\n'));
    expect(overlaps).toHaveLength(1);
    expect(overlaps[0].theirs).toContain('\ntheirs\n');
    expect(overlaps[0].mine).toContain('\nb500\n');
  });

  test('of edits to different lines is both edits, whichever side made which', () => {
    const step = fc.record({ side: fc.constantFrom('mine', 'theirs', 'both', 'none'), isDeletion: fc.boolean() });
    const property = fc.property(fc.array(step, { minLength: 1, maxLength: 30, size: 'max' }), (steps) => {
      const textWith = (...sides) =>
        steps
          .flatMap(({ side, isDeletion }, index) => {
            const line = sides.includes(side) ? (isDeletion ? [] : [`changed ${index}`]) : [`line ${index}`];
            // Lines that both sides changed alike are set apart, since no diff can tell where they end.
            return side === 'both' ? [`before ${index}`, ...line, `after ${index}`] : line;
          })
          .concat('end')
          .join('\n');
      const [base, mine, theirs] = [textWith(), textWith('mine', 'both'), textWith('theirs', 'both')];
      const expected = { content: withBody(textWith('mine', 'theirs', 'both')), overlaps: [] };
      expect(mergeBodies(base, mine, theirs)).toEqual(expected);
      expect(mergeBodies(base, theirs, mine)).toEqual(expected);
    });
    fc.assert(property, { seed: 13, numRuns: 500 });
  });

  test('has every new line of each side once, in the text or in an overlap', () => {
    const change = fc.record({ at: fc.nat(12), removes: fc.nat(2), adds: fc.nat(2), addsBlank: fc.boolean() });
    const changes = fc.array(change, { maxLength: 4 });
    const baseLines = fc.array(fc.constantFrom('', '', 'a', 'b', '認証', '```'), { maxLength: 12, size: 'max' });
    const changed = (lines, side, edits) =>
      edits.reduce((text, { at, removes, adds, addsBlank }, index) => {
        const added = Array.from({ length: adds }, (_, line) => `${side} ${index}.${line}`);
        return text.toSpliced(at, removes, ...added, ...(addsBlank ? [''] : []));
      }, lines);
    const linesBy = (side, text) => text.split('\n').filter((line) => line.startsWith(side));
    let overlapsSeen = 0;

    const property = fc.property(baseLines, changes, changes, (lines, myEdits, theirEdits) => {
      const [base, mine, theirs] = [lines, changed(lines, 'mine', myEdits), changed(lines, 'theirs', theirEdits)].map(
        (text) => text.join('\n'),
      );
      expect(mergeBodies(base, mine, base).content.body, 'only I changed it').toBe(mine);
      expect(mergeBodies(base, base, theirs).content.body, 'only they changed it').toBe(theirs);
      expect(mergeBodies(base, mine, mine), 'we agree').toEqual({ content: withBody(mine), overlaps: [] });

      const { content, overlaps } = mergeBodies(base, mine, theirs);
      overlapsSeen += overlaps.length;
      expect(linesBy('mine', content.body)).toEqual(linesBy('mine', mine));
      const offered = [content.body, ...overlaps.map((overlap) => overlap.theirs)].join('\n');
      expect(linesBy('theirs', offered).toSorted()).toEqual(linesBy('theirs', theirs).toSorted());
      const taken = mergeBodies(
        base,
        mine,
        theirs,
        overlaps.map(({ id }) => id),
      );
      expect(linesBy('theirs', taken.content.body)).toEqual(linesBy('theirs', theirs));
    });
    fc.assert(property, { seed: 13, numRuns: 3000 });
    expect(overlapsSeen).toBeGreaterThan(100);
  });
});

test.each([
  ['each side added one', ['a'], ['a', 'b'], ['a', 'c'], ['a', 'b', 'c']],
  ['each side removed one', ['a', 'b', 'c'], ['a', 'b'], ['b', 'c'], ['b']],
  ['both added one, spelled differently', [], ['Go'], ['go'], ['Go']],
  ['they respelled one', ['go'], ['go', 'b'], ['Go'], ['Go', 'b']],
  ['only they reordered them', ['a', 'b'], ['a', 'b'], ['b', 'a'], ['b', 'a']],
])('topics merge as a set when %s', (_, base, mine, theirs, topics) => {
  const [one, two, three] = [base, mine, theirs].map((topics) => ({ ...EMPTY_CONTENT, topics }));
  expect(mergeContent(one, two, three)).toEqual({ content: { ...EMPTY_CONTENT, topics }, overlaps: [] });
});
