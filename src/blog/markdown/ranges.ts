// Parts of a text, by their offsets.

export interface Range {
  start: number;
  end: number;
}

export interface Splice extends Range {
  text: string;
}

/** The text with these parts replaced, and the rest as it was. Of two that overlap, the one that starts first counts. */
export function replaceRanges<Part extends Range>(
  text: string,
  ranges: Part[],
  replace: (source: string, range: Part) => string,
): string {
  let result = '';
  let done = 0;
  for (const range of ranges.toSorted((one, other) => one.start - other.start)) {
    if (range.start < done) continue;
    result += text.slice(done, range.start) + replace(text.slice(range.start, range.end), range);
    done = range.end;
  }
  return result + text.slice(done);
}

export function applySplices(text: string, splices: Splice[]): string {
  return replaceRanges(text, splices, (_, splice) => splice.text);
}

/** For each character of the text, 1 if one of the ranges holds it. */
export function coverageOf(text: string, ranges: Range[]): Uint8Array {
  const coverage = new Uint8Array(text.length);
  for (const { start, end } of ranges) coverage.fill(1, start, end);
  return coverage;
}

/** Where each line starts, of a text whose lines end in `\n`. One more offset follows, as if the last line did too. */
export function lineBoundsOf(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1), text.length + 1];
}
