// sharp is slow to load, so import this only when there is an image.
import sharp, { type Sharp } from 'sharp';
import type { Image } from '../../content.ts';
import { MAX_SIDE, planPieces, type Size } from './layout.ts';

/** Well under Anthropic's 5 MB in base64, so that a request has room for several. */
const MAX_BYTES = 1.5 * 2 ** 20;
/** So that all pieces of the tallest image take about half of a request. */
const MAX_PIECE_BYTES = 0.5 * 2 ** 20;
const MAX_PIXELS = 100_000_000;
const JPEG_QUALITIES = [85, 60, 30];

// libvips would otherwise try SVG, TIFF and more on whatever a server sends.
sharp.block({ operation: ['VipsForeignLoad'] });
sharp.unblock({ operation: ['Png', 'Jpeg', 'Nsgif', 'Webp'].map((kind) => `VipsForeignLoad${kind}Buffer`) });
sharp.cache(false);

/** Decodes the image once, and returns a function that starts an operation on its pixels. */
async function decode(image: Sharp): Promise<() => Sharp> {
  const { data, info } = await image
    .toColourspace('srgb')
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  return () => sharp(data, { raw: { width: info.width, height: info.height, channels: info.channels } });
}

/** The best encoding that has at most that many bytes, or else the smallest. */
async function encode(pixels: () => Sharp, isPhoto: boolean, maxBytes: number): Promise<Image> {
  let bytes = isPhoto ? undefined : await pixels().png().toBuffer();
  let mediaType = 'image/png';
  for (const quality of JPEG_QUALITIES) {
    if (bytes && bytes.length <= maxBytes) break;
    bytes = await pixels().flatten({ background: 'white' }).jpeg({ quality }).toBuffer();
    mediaType = 'image/jpeg';
  }
  return { data: (bytes as Buffer).toString('base64'), mediaType };
}

/** A good header says nothing of the rest, and a provider refuses the whole request for an image that it can't decode. */
async function isIntact(bytes: Buffer): Promise<boolean> {
  try {
    await sharp(bytes).raw().toBuffer();
    return true;
  } catch {
    return false;
  }
}

function withinMaxSide({ width, height }: Size): Size {
  const scale = Math.min(1, MAX_SIDE / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/**
 * The image as a PNG or JPEG that every provider takes. With `mayCut`, a tall one is followed by its pieces.
 * It throws if the image can't be read.
 */
export async function scaleImage(base64: string, mayCut: boolean): Promise<Image[]> {
  const bytes = Buffer.from(base64, 'base64');
  const open = (): Sharp => sharp(bytes, { autoOrient: true, failOn: 'error', limitInputPixels: MAX_PIXELS });
  const { format, autoOrient: size, orientation = 1 } = await open().metadata();
  const fitted = withinMaxSide(size);
  const isSmall = bytes.length <= MAX_BYTES && Math.max(size.width, size.height) <= MAX_SIDE;
  if (isSmall && ['png', 'jpeg'].includes(format) && orientation === 1 && (await isIntact(bytes)))
    return [{ data: base64, mediaType: `image/${format}` }];

  const isPhoto = format === 'jpeg';
  const plan = mayCut ? planPieces(size) : undefined;
  const { width, height } = plan ?? fitted;
  const maxBytes = plan ? MAX_PIECE_BYTES : MAX_BYTES;
  const pixels = await decode(open().resize({ width, height, fit: 'fill' }));
  const images = [await encode(() => pixels().resize({ ...fitted, fit: 'fill' }), isPhoto, maxBytes)];
  for (const piece of plan?.pieces ?? [])
    images.push(await encode(() => pixels().extract({ left: 0, width, ...piece }), isPhoto, maxBytes));
  return images;
}
