import { createRequire } from 'node:module';
import sharp from 'sharp';
import { shorten } from '../../../base/text.ts';
import { readableIn } from '../../look/colours.ts';

const FONT = createRequire(import.meta.url).resolve(
  '@expo-google-fonts/biz-udpgothic/700Bold/BIZUDPGothic_700Bold.ttf',
);
const [WIDTH, HEIGHT, MARGIN] = [1200, 630, 90];
const TEXT_WIDTH = WIDTH - 2 * MARGIN;
const TITLE_HEIGHT = 350;
const FRAME = 28;
const LOGO = { width: 400, height: 72 };
const LOGO_GAP = 24;
const BASE_ROW_MIDDLE = 520;
const CREDIT_HEIGHT = 56;
const ICON_SIZE = 192;

async function drawText(
  text: string,
  size: number,
  colour: string,
  width = TEXT_WIDTH,
): Promise<{ input: Buffer; height: number }> {
  // The font has no emoji, and Pango reads its text as markup.
  const plain =
    text.replace(/[\p{Emoji_Presentation}\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cn}]/gu, '').trim() || '-';
  const markup = `<span foreground="${colour}" lang="ja">${plain.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</span>`;
  const options = {
    font: `BIZ UDPGothic Bold ${size}`,
    fontfile: FONT,
    width,
    dpi: 72,
    spacing: Math.round(size * 0.4),
  };
  const { data, info } = await sharp({ text: { ...options, text: markup, wrap: 'word-char', rgba: true } })
    .png()
    .toBuffer({ resolveWithObject: true });
  return { input: data, height: info.height };
}

/** The largest size at which the title fits. At the smallest, it is shortened until it does. */
async function drawTitle(title: string, size = 68): Promise<{ input: Buffer; height: number }> {
  const drawn = await drawText(title, size, '#1f2124');
  if (drawn.height <= TITLE_HEIGHT) return drawn;
  return size > 44 ? drawTitle(title, size - 8) : drawTitle(shorten(title, Math.floor(title.length * 0.85)), size);
}

export interface Card {
  title: string;
  /** Empty where the logo says it. */
  footer: string;
  accent: string;
  logo?: Uint8Array;
}

async function drawLogo(logo: Uint8Array): Promise<{ input: Buffer; width: number; height: number }> {
  const fitted = sharp(logo).resize({ ...LOGO, fit: 'inside' });
  const { data, info } = await fitted.png().toBuffer({ resolveWithObject: true });
  return { input: data, width: info.width, height: info.height };
}

/** Shortened until it is one line. */
async function drawCredit(text: string, colour: string, width: number): Promise<{ input: Buffer; height: number }> {
  const drawn = await drawText(text, 32, colour, width);
  return drawn.height <= CREDIT_HEIGHT
    ? drawn
    : drawCredit(shorten(text, Math.floor(text.length * 0.85)), colour, width);
}

/** The picture that chat apps and social sites show for a link: the title on white, in a frame of the blog's colour. */
export async function drawCard({ title, footer, accent, logo }: Card): Promise<Buffer> {
  const heading = await drawTitle(title);
  const mark = logo && (await drawLogo(logo));
  const indent = mark ? mark.width + LOGO_GAP : 0;
  const credit = footer
    ? await drawCredit(shorten(footer, 70), readableIn('light', accent), TEXT_WIDTH - indent)
    : undefined;
  const onBaseRow = (height: number): number => BASE_ROW_MIDDLE - Math.round(height / 2);
  const sheet = { width: WIDTH - 2 * FRAME, height: HEIGHT - 2 * FRAME, channels: 3, background: '#fff' } as const;
  return sharp({ create: { width: WIDTH, height: HEIGHT, channels: 3, background: accent } })
    .composite([
      { input: { create: sheet }, left: FRAME, top: FRAME },
      { input: heading.input, left: MARGIN, top: MARGIN + Math.round((TITLE_HEIGHT - heading.height) / 2) },
      ...(mark ? [{ input: mark.input, left: MARGIN, top: onBaseRow(mark.height) }] : []),
      ...(credit ? [{ input: credit.input, left: MARGIN + indent, top: onBaseRow(credit.height) }] : []),
    ])
    .png({ palette: true, effort: 1 })
    .toBuffer();
}

/** Square, as browsers and home screens want it. */
export function drawIcon(image: Uint8Array): Promise<Buffer> {
  return sharp(image).resize(ICON_SIZE, ICON_SIZE, { fit: 'contain', background: '#0000' }).png().toBuffer();
}
