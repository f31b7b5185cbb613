import type { FileHandle } from 'node:fs/promises';
import { EnglishRefusal, type Refusal } from '../../base/refusal.ts';

export const LINE_FEED = 0x0a;
export const CHUNK_BYTES = 2 ** 20;

/** Each keeps ASCII's line feed, so lines can be found before decoding. */
export const ENCODINGS = ['utf-8', 'shift_jis', 'euc-jp'] as const;
export type Encoding = (typeof ENCODINGS)[number];

export async function readBytes(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** Rotation and crashes leave long runs of NUL in a log. Any other NUL means that the file isn't text. */
export function withoutNulRuns(text: string): string {
  return text.replace(/\0+/g, (run) => (run.length < 64 ? run : ''));
}

export function notTextRefusal(): Refusal {
  return new EnglishRefusal(
    'This file is binary, or is text in UTF-16. Only text in UTF-8, Shift_JIS or EUC-JP can be read.',
  );
}

/** The position at which a line starts, or nothing if the file has fewer. */
export async function findLine(file: FileHandle, number: number, signal: AbortSignal): Promise<number | undefined> {
  let line = 1;
  for (let position = 0; line < number; position += CHUNK_BYTES) {
    signal.throwIfAborted();
    const chunk = await readBytes(file, position, CHUNK_BYTES);
    if (!chunk.length) return undefined;
    for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, at + 1)) {
      if (++line === number) return position + at + 1;
    }
  }
  return 0;
}

export interface WindowRequest {
  /** Where it starts or, going backwards, where it ends. */
  position: number;
  isBackwards: boolean;
  maxLines: number;
  maxCharacters: number;
  encoding: Encoding;
}

/** Each with its line feed. */
function linesOf(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
    lines.push(bytes.subarray(start, end));
    start = end;
  }
  return lines;
}

/** Moves a cut on by up to three bytes, in the direction of reading, so that it halves no character. */
function cutBetweenCharacters(bytes: Buffer, cut: number, { isBackwards, encoding }: WindowRequest): number {
  const nearby = [0, 1, 2, 3].map((step) =>
    isBackwards ? Math.max(0, cut - step) : Math.min(bytes.length, cut + step),
  );
  const startsUtf8Character = (at: number): boolean => ((bytes[at] ?? 0) & 0xc0) !== 0x80;
  // In the other encodings, no byte marks the start of a character.
  const decodesWhole = (at: number): boolean =>
    !new TextDecoder(encoding).decode(isBackwards ? bytes.subarray(at) : bytes.subarray(0, at)).includes('\uFFFD');
  return nearby.find(encoding === 'utf-8' ? startsUtf8Character : decodesWhole) ?? cut;
}

/** Whole lines next to a position, as many as fit. Only a line that is too long by itself is cut. */
export async function readWindow(
  file: FileHandle,
  request: WindowRequest,
): Promise<{ text: string; start: number; end: number }> {
  const { position, isBackwards, maxLines, maxCharacters, encoding } = request;
  // More than can fit, so that the line at the far edge, which may be partial, is never taken.
  const maxBytes = 4 * maxCharacters + 1024;
  const first = isBackwards ? Math.max(0, position - maxBytes) : position;
  const bytes = await readBytes(file, first, isBackwards ? position - first : maxBytes);
  const decoder = new TextDecoder(encoding);
  const decode = (part: Uint8Array): string => withoutNulRuns(decoder.decode(part));
  const all = decode(bytes);
  if (all.includes('\0')) throw notTextRefusal();
  if (bytes.includes(0) && !all)
    throw new EnglishRefusal(
      'This part holds only NUL: the file is binary, or a log with a gap left by rotation. For a log, use tail.',
    );

  const lines = linesOf(bytes);
  let length = 0;
  let charactersLeft = maxCharacters;
  for (const line of (isBackwards ? lines.reverse() : lines).slice(0, maxLines)) {
    // As JSON, which is what the model is sent.
    charactersLeft -= JSON.stringify(decode(line)).length - 2;
    if (charactersLeft < 0) break;
    length += line.length;
  }
  const cutAfter = (taken: number): number => (isBackwards ? bytes.length - taken : taken);
  const isLineTooLong = length === 0 && bytes.length > 0;
  const cut = isLineTooLong
    ? cutBetweenCharacters(bytes, cutAfter(Math.min(maxCharacters, lines[0]?.length ?? 0)), request)
    : cutAfter(length);
  return isBackwards
    ? { text: decode(bytes.subarray(cut)), start: first + cut, end: first + bytes.length }
    : { text: decode(bytes.subarray(0, cut)), start: first, end: first + cut };
}
