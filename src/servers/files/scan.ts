import type { FileHandle } from 'node:fs/promises';
import { characterBoundary, fold } from '../../base/text.ts';
import { CHUNK_BYTES, type Encoding, LINE_FEED, notTextRefusal, readBytes, withoutNulRuns } from './text-window.ts';

const EXCERPT_LENGTH = 300;
/** A line longer than a chunk is searched in pieces, which overlap by more than any query. */
const OVERLAP_BYTES = 1024;

export interface Position {
  offset: number;
  line: number;
}

/** Yields each line that contains the folded text and, after each chunk, the position that was reached. */
export async function* scan(
  file: FileHandle,
  wanted: string,
  from: Position,
  encoding: Encoding,
  onInvalid: () => void,
): AsyncGenerator<Position & { text?: string }> {
  const decoder = new TextDecoder(encoding);
  let { offset, line } = from;
  let lastMatched = 0;
  for (;;) {
    const chunk = await readBytes(file, offset, CHUNK_BYTES);
    const isLast = chunk.length < CHUNK_BYTES;
    const bytes = isLast ? chunk : chunk.subarray(0, chunk.lastIndexOf(LINE_FEED) + 1 || chunk.length);
    const text = decoder.decode(bytes);
    if (offset === 0 && withoutNulRuns(text).slice(0, 8192).includes('\0')) throw notTextRefusal();
    // The ends of a piece of a long line may be parts of characters.
    if (text.slice(offset && 3, isLast ? undefined : -1).includes('\uFFFD')) onInvalid();
    const hasMatch = fold(text).includes(wanted);

    for (let start = 0; start < bytes.length; ) {
      const end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
      const found = hasMatch && excerpt(withoutNulRuns(decoder.decode(bytes.subarray(start, end))), wanted);
      if (found && line !== lastMatched) yield { offset: offset + start, line, text: found };
      if (found) lastMatched = line;
      if (bytes[end - 1] === LINE_FEED) line++;
      start = end;
    }
    if (isLast) return;
    offset += bytes.length - (bytes.at(-1) === LINE_FEED ? 0 : OVERLAP_BYTES);
    yield { offset, line };
  }
}

function excerpt(line: string, wanted: string): string | undefined {
  if (!fold(line).includes(wanted)) return undefined;
  if (line.includes('\0')) throw notTextRefusal();
  const text = line.trimEnd();
  // Folding changes lengths, so the match is looked for again in slices of the original line.
  for (let start = 0; start < text.length; start += EXCERPT_LENGTH / 3) {
    const [from, to] = [characterBoundary(text, start), characterBoundary(text, start + EXCERPT_LENGTH)];
    if (fold(text.slice(from, to)).includes(wanted) || to >= text.length) {
      return `${from ? '…' : ''}${text.slice(from, to)}${to < text.length ? '…' : ''}`;
    }
  }
  return undefined;
}
