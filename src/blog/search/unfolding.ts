// Finds a place of a folded text in the text itself. Folding changes lengths.
import { fold } from '../../base/text.ts';

/** Many characters, and then one. Each with its marks, which fold together with it. */
const STRIDES = [/.{1,200}[\p{M}\uFF9E\uFF9F]{0,30}/suy, /.[\p{M}\uFF9E\uFF9F]{0,30}/suy];

/** The same place in both texts. */
export interface Offsets {
  original: number;
  folded: number;
}

/** The character that holds this offset of the folded text. The search goes on from `known`, which must not be past it. */
export function characterAt(
  text: string,
  foldedOffset: number,
  known: Offsets = { original: 0, folded: 0 },
): { start: Offsets; end: number } {
  let start = known;
  let end = known.original;
  for (const stride of STRIDES) {
    stride.lastIndex = start.original;
    for (let step = stride.exec(text); step; step = stride.exec(text)) {
      end = stride.lastIndex;
      const folded = start.folded + fold(step[0]).length;
      if (folded > foldedOffset) break;
      start = { original: end, folded };
    }
  }
  return { start, end };
}
