// It can match tags by pattern, since every `<` of the author's has been escaped.
import { columnSizes, type ImageSize, imageSources } from '../image-sizes.ts';
import { classifyImage } from '../images.ts';

type Attributes = Record<string, string | number | undefined>;

/** An image as `rules/images.ts` writes it, or a tag of an element that takes clicks itself. */
const TAG =
  /<img src="([^"]*)" alt="([^"]*)" title="([^"]*)" width="([\d%]*)" height="(\d*)">|<\/?(?:a|summary)(?=[ >])/g;
/** In characters of HTML. An image that comes later is seldom on the first screen. */
const TOP_OF_BODY = 1500;

/** As attributes, since the Content-Security-Policy blocks inline styles. The width decides, so nothing is stretched. */
function shownSize(width: string, height: string, natural?: ImageSize): { width: string; height?: string } {
  if (width.endsWith('%')) return { width };
  if (!natural) return { width, height };
  const scale = Number(width) / natural.width || Number(height) / natural.height || 1;
  const scaled = (length: number): string => `${Math.max(1, Math.round(length * scale))}`;
  return { width: scaled(natural.width), height: scaled(natural.height) };
}

function variantAttributes(upload: { id: string } & ImageSize, shownWidth: string): Attributes {
  const { srcset, sizes } = imageSources(upload, columnSizes(shownWidth));
  // No height can go with a width in per cent, so the stylesheet keeps its room.
  const ratio = shownWidth.endsWith('%') ? (upload.width / upload.height).toFixed(4) : undefined;
  return { srcset, sizes, 'data-ratio': ratio };
}

/** The values are already escaped. */
function asAttributeText(attributes: Attributes): string {
  return Object.entries(attributes)
    .map(([name, value]) => (value ? ` ${name}="${value}"` : ''))
    .join('');
}

function linkToOriginal(src: string, alt: string, image: string): string {
  const label = alt.trim() ? undefined : 'Open the image';
  return `<a class="original"${asAttributeText({ 'aria-label': label, href: src })}>${image}</a>`;
}

/** Done for each page, because a person can allow a host, and an upload be filled, after the rendering. */
export function finishImages(html: string, hosts: string[], sizes: Map<string, ImageSize>): string {
  let openLinks = 0;
  let shownCount = 0;
  return html.replace(TAG, (tag, url, alt, title, width, height, offset) => {
    if (url === undefined) {
      openLinks += tag.startsWith('</') ? -1 : 1;
      return tag;
    }
    const source = classifyImage(url.replaceAll('&amp;', '&'));
    if (source.kind === 'unusable' || (source.kind === 'remote' && !hosts.includes(source.host))) {
      return `<span class="absent-image">${alt} (${url})</span>`;
    }
    const src = source.kind === 'own' ? source.url : url;
    const natural = source.kind === 'own' ? sizes.get(source.id) : undefined;
    const upload = source.kind === 'own' && natural && { id: source.id, ...natural };
    const shown = shownSize(width, height, natural);
    const isAtTop = shownCount++ === 0 && offset < TOP_OF_BODY;
    const image = `<img src="${src}" alt="${alt}"${asAttributeText({
      title,
      ...shown,
      loading: upload && isAtTop ? 'eager' : 'lazy',
      decoding: 'async',
      ...(upload && variantAttributes(upload, shown.width)),
    })}>`;
    return openLinks ? image : linkToOriginal(src, alt, image);
  });
}
