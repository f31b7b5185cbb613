// A three-way merge of lines. Unlike diff3, it takes edits on adjacent lines as separate: in prose a line is a paragraph.
import { diffArrays } from 'diff';
import { sharedEnds } from './shared-ends.ts';

/** Past this, all between a side's first and last change counts as one edit: more is asked, and nothing is lost. */
const TIMEOUT_MS = 1000;

export type Side = 'mine' | 'theirs';

/** Lines that both sides changed, differently. */
export type LineOverlap = Record<Side, string[]>;

/** A run of merged lines, or an overlap. */
export type MergedLines = string[] | LineOverlap;

/** Puts `lines` in the place of the base's lines from `start` up to `end`. */
interface Edit {
  side: Side;
  start: number;
  end: number;
  lines: string[];
}

function editsOf(side: Side, base: string[], changed: string[]): Edit[] {
  const { head, tail } = sharedEnds(base, changed);
  const [before, after] = [base.slice(head, base.length - tail), changed.slice(head, changed.length - tail)];
  const parts = diffArrays(before, after, { timeout: TIMEOUT_MS });
  if (!parts) return [{ side, start: head, end: base.length - tail, lines: after }];

  const edits: Edit[] = [];
  let position = head;
  for (const { value, added, removed } of parts) {
    const start = position;
    if (!added) position += value.length;
    if (!added && !removed) continue;
    const last = edits.at(-1);
    const lines = added ? value : [];
    if (last?.end === start) Object.assign(last, { end: position, lines: last.lines.concat(lines) });
    else edits.push({ side, start, end: position, lines });
  }
  return edits;
}

function isInsertion({ start, end }: Edit): boolean {
  return start === end;
}

/** So that an edit of two lines doesn't clash with the same edit of one of them. */
function lineByLine(edit: Edit): Edit[] {
  const { side, start, end, lines } = edit;
  if (lines.length !== end - start) return [edit];
  return lines.map((line, index) => ({ side, start: start + index, end: start + index + 1, lines: [line] }));
}

/** Drops an insertion that the other side made too, as the start or the end of a larger edit. */
function withoutSharedInsertions(edits: Edit[], others: Edit[]): Edit[] {
  const replacements = others.filter(({ start, end, lines }) => start < end && lines.length > end - start);
  const byStart = new Map(replacements.map(({ start, lines }) => [start, lines]));
  const byEnd = new Map(replacements.map(({ end, lines }) => [end, lines]));
  return edits.filter((edit) => {
    if (!isInsertion(edit)) return true;
    const { start, lines } = edit;
    const opensOne = lines.every((line, index) => line === byStart.get(start)?.[index]);
    const closesOne = lines.every((line, index) => line === byEnd.get(start)?.at(index - lines.length));
    return !opensOne && !closesOne;
  });
}

interface Region {
  start: number;
  end: number;
  edits: Edit[];
}

/** Groups the edits that share a line of the base, or that insert at the same place. */
function regionsOf(edits: Edit[]): Region[] {
  const regions: Region[] = [];
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = regions.at(-1);
    if (last && (edit.start < last.end || edit.end === last.start)) {
      last.end = Math.max(last.end, edit.end);
      last.edits.push(edit);
    } else regions.push({ start: edit.start, end: edit.end, edits: [edit] });
  }
  return regions;
}

function linesOf(side: Side, base: string[], { start, end, edits }: Region): string[] {
  const own = edits.filter((edit) => edit.side === side);
  return own
    .flatMap((edit, index) => base.slice(own[index - 1]?.end ?? start, edit.start).concat(edit.lines))
    .concat(base.slice(own.at(-1)?.end ?? start, end));
}

/** Gives the lines for a place that both sides changed, differently. */
type Resolve = (region: LineOverlap & { base: string[] }) => string[];

function mergeRegion(base: string[], region: Region, resolve?: Resolve): MergedLines[] {
  const [mine, theirs] = [linesOf('mine', base, region), linesOf('theirs', base, region)];
  if (region.edits.every(({ side }) => side === 'mine')) return [mine];
  if (region.edits.every(({ side }) => side === 'theirs')) return [theirs];
  const { head, tail } = sharedEnds(mine, theirs);
  if (head === mine.length && head === theirs.length) return [mine];
  if (resolve) return [resolve({ base: base.slice(region.start, region.end), mine, theirs })];
  const differing = (lines: string[]): string[] => lines.slice(head, lines.length - tail);
  const overlap = { mine: differing(mine), theirs: differing(theirs) };
  return [mine.slice(0, head), overlap, mine.slice(mine.length - tail)];
}

export function mergeLines(base: string[], mine: string[], theirs: string[], resolve?: Resolve): MergedLines[] {
  const [myEdits, theirEdits] = [editsOf('mine', base, mine), editsOf('theirs', base, theirs)];
  const edits = withoutSharedInsertions(myEdits, theirEdits).concat(withoutSharedInsertions(theirEdits, myEdits));
  const regions = regionsOf(edits.flatMap(lineByLine));
  return regions
    .flatMap((region, index) => [
      base.slice(regions[index - 1]?.end ?? 0, region.start),
      ...mergeRegion(base, region, resolve),
    ])
    .concat([base.slice(regions.at(-1)?.end ?? 0)]);
}
