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
/** About what providers count for a screenshot. */
const TOKENS_PER_IMAGE = 1600;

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

/** From the header of a PNG or JPEG, which is what screenshots are. */
function sizeOf(base64: string): Size | undefined {
  const start = Buffer.from(base64.slice(0, 2 ** 17), 'base64');
  if (start.length >= 24 && start.toString('latin1', 12, 16) === 'IHDR')
    return { width: start.readUInt32BE(16), height: start.readUInt32BE(20) };
  for (let at = 2; at + 9 <= start.length && start[at] === 0xff; at += 2 + start.readUInt16BE(at + 2)) {
    const isFrameHeader = [0xc0, 0xc1, 0xc2].includes(start.readUInt8(at + 1));
    if (isFrameHeader) return { width: start.readUInt16BE(at + 7), height: start.readUInt16BE(at + 5) };
  }
  return undefined;
}

/** A rough count for an image as it will be sent, without decoding it. */
export function imageTokens(base64: string): number {
  const size = sizeOf(base64);
  return TOKENS_PER_IMAGE * (1 + ((size && planPieces(size)?.pieces.length) ?? 0));
}
