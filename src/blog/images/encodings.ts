// The ways to encode each format, so that what is stored is about as large as what was sent.
import type { Metadata, Sharp } from 'sharp';

export type Encoding = (image: Sharp) => Sharp;

/** The first is the usual one. Each later one makes smaller files, at a cost in quality or in time. */
type Encodings = (source: Metadata, bytes: Uint8Array) => Encoding[];

const QUALITIES = [90, 80, 70, 55, 40, 25, 15, 5];
/** It takes about a second for each million. */
const MAX_PIXELS_FOR_SLOW_AVIF = 6e6;

function png({ isPalette, bitsPerSample = 8 }: Metadata): Encoding[] {
  const colours = 2 ** Math.min(bitsPerSample, 8);
  const options = { palette: isPalette, colours, dither: 0 };
  // Filters suit photographs, and often enlarge drawings and screenshots.
  const adaptiveFiltering = !isPalette && bitsPerSample >= 8;
  return [
    (image) => image.png({ ...options, adaptiveFiltering }),
    (image) => image.png({ ...options, adaptiveFiltering: !adaptiveFiltering, compressionLevel: 9 }),
  ];
}

function jpeg(source: Metadata): Encoding[] {
  const chromaSubsampling = source.chromaSubsampling === '4:4:4' ? '4:4:4' : '4:2:0';
  return QUALITIES.map((quality) => (image) => image.jpeg({ quality, chromaSubsampling }));
}

function gif(): Encoding[] {
  return [(image) => image.gif({ effort: 1, dither: 0, keepDuplicateFrames: true })];
}

const RIFF = { header: 12, chunkHeader: 8, frameHeader: 16 };

/** By the kind of its first frame, which libvips does not report. */
function isLosslessWebp(bytes: Uint8Array): boolean {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = RIFF.header; at + RIFF.chunkHeader <= file.length; ) {
    const [name, size] = [file.toString('latin1', at, at + 4), file.readUInt32LE(at + 4)];
    if (name === 'VP8L' || name === 'VP8 ') return name === 'VP8L';
    at += RIFF.chunkHeader + (name === 'ANMF' ? RIFF.frameHeader : size + (size % 2));
  }
  return false;
}

function webp(_source: Metadata, bytes: Uint8Array): Encoding[] {
  if (isLosslessWebp(bytes)) return [2, 4].map((effort) => (image) => image.webp({ lossless: true, effort }));
  return QUALITIES.map((quality) => (image) => image.webp({ quality, effort: 2 }));
}

function avif({ width, height }: Metadata): Encoding[] {
  // The quickest setting needs far more bytes for the same picture than most uploads have.
  const effort = width * height <= MAX_PIXELS_FOR_SLOW_AVIF ? 2 : 0;
  const smaller = [60, 50, 40, 30, 20, 10].map((quality) => ({ quality, effort }));
  return [{ quality: 70, effort: 0 }, ...smaller].map((options) => (image) => image.avif(options));
}

export const ENCODINGS: Record<string, Encodings> = { png, jpeg, gif, webp, avif };
