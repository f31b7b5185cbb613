import { Parser } from 'htmlparser2';

/** The root element has to start within this, after any comments and entities. */
const HEAD_BYTES = 100_000;
/** The most that `=WIDTHx` can say. */
const MAX_WIDTH = 9999;
const PIXELS_PER_UNIT = new Map(
  Object.entries({ '': 1, px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, em: 16, ex: 8 }),
);

export interface SvgRoot {
  /** In CSS pixels. Without one, a browser makes the picture as wide as the text. */
  width?: number;
}

/** A CSS length in pixels. Nothing for a percentage. */
export function pixelsOf(length = ''): number | undefined {
  const [, number, unit = ''] = /^(-?[\d.]+(?:e[+-]?\d+)?)([a-z]*)$/.exec(length.trim()) ?? [];
  const pixels = Number(number) * Number(PIXELS_PER_UNIT.get(unit));
  return Number.isFinite(pixels) ? pixels : undefined;
}

export function parseStyle(style = ''): Map<string, string> {
  return new Map(
    style.split(';').map((declaration) => {
      const [name = '', value = ''] = declaration.split(':');
      return [name.trim(), value.replace('!important', '').trim()];
    }),
  );
}

function widthOf({ width, height, viewBox = '', style }: Record<string, string>): number | undefined {
  const [, , boxWidth, boxHeight] = viewBox.trim().split(/[\s,]+/);
  const widthFromHeight = (Number(pixelsOf(height)) * Number(boxWidth)) / Number(boxHeight);
  // Mermaid gives a width of 100%, and the real one as a maximum.
  const pixels = pixelsOf(width) ?? pixelsOf(parseStyle(style).get('max-width')) ?? widthFromHeight;
  return pixels > 0 && Number.isFinite(pixels) ? Math.min(Math.ceil(pixels), MAX_WIDTH) : undefined;
}

/** Nothing if the file is no SVG. */
export function readSvgRoot(bytes: Uint8Array): SvgRoot | undefined {
  const head = new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES));
  if (!head.trimStart().startsWith('<')) return undefined;
  let root: SvgRoot | undefined;
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        if (name === 'svg') root = { width: widthOf(attributes) };
        parser.pause();
      },
    },
    { xmlMode: true },
  );
  // draw.io keeps a whole copy of the diagram in an attribute, so the tag itself can be long.
  parser.write(head.includes('<svg') ? new TextDecoder().decode(bytes) : '');
  return root;
}
