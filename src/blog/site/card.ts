import { createRequire } from 'node:module';
import sharp from 'sharp';
import { shorten } from '../../base/text.ts';

const FONT = createRequire(import.meta.url).resolve(
  '@expo-google-fonts/biz-udpgothic/700Bold/BIZUDPGothic_700Bold.ttf',
);
const [WIDTH, HEIGHT, MARGIN] = [1200, 630, 90];
const TEXT_WIDTH = WIDTH - 2 * MARGIN;
const TITLE_HEIGHT = 350;

async function drawText(text: string, size: number, colour: string): Promise<{ input: Buffer; height: number }> {
  // The font has no emoji, and Pango reads its text as markup.
  const plain =
    text.replace(/[\p{Emoji_Presentation}\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cn}]/gu, '').trim() || '-';
  const markup = `<span foreground="${colour}" lang="ja">${plain.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</span>`;
  const options = {
    font: `BIZ UDPGothic Bold ${size}`,
    fontfile: FONT,
    width: TEXT_WIDTH,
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

/** The picture that chat apps and social sites show for a link. */
export async function drawCard(title: string, footer: string): Promise<Buffer> {
  const [heading, credit] = [await drawTitle(title), await drawText(shorten(footer, 30), 32, '#bd3520')];
  const band = { create: { width: WIDTH, height: 18, channels: 3, background: '#d23f26' } } as const;
  return sharp({ create: { width: WIDTH, height: HEIGHT, channels: 3, background: '#fbfaf7' } })
    .composite([
      { input: band, left: 0, top: 0 },
      { input: heading.input, left: MARGIN, top: MARGIN + Math.round((TITLE_HEIGHT - heading.height) / 2) },
      { input: credit.input, left: MARGIN, top: HEIGHT - MARGIN - 24 },
    ])
    .png({ palette: true, effort: 1 })
    .toBuffer();
}
