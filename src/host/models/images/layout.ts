export interface Size {
  width: number;
  height: number;
}

/** Anthropic's limit in a request with more than 20 images. No provider reads many more pixels than this. */
export const MAX_SIDE = 2000;
/** A taller image, scaled as a whole, is too narrow for its text to be read. */
const MAX_TALLNESS = 2.25;
/** About the most that every provider reads without scaling it down much. */
const PIECE: Size = { width: 1280, height: 1200 };
/** So that a line of text at a cut is whole in one of the pieces. */
const OVERLAP = 40;
const STEP = PIECE.height - OVERLAP;
const MAX_PIECES = 10;

/** The size to scale a tall image to, and the pieces to cut it into then. Undefined for any other image. */
export function planPieces(original: Size): (Size & { pieces: { top: number; height: number }[] }) | undefined {
  if (original.height <= Math.max(MAX_SIDE, original.width * MAX_TALLNESS)) return undefined;
  const scale = Math.min(1, PIECE.width / original.width, (MAX_PIECES * STEP + OVERLAP) / original.height);
  const width = Math.max(1, Math.round(original.width * scale));
  const height = Math.round(original.height * scale);
  const pieces = Array.from({ length: Math.ceil((height - OVERLAP) / STEP) }, (_, index) => ({
    top: index * STEP,
    height: Math.min(PIECE.height, height - index * STEP),
  }));
  return { width, height, pieces };
}
