// The last steps on stored HTML. They can match tags by pattern, since every `<` of the author's has been escaped.
import { classifyImage } from './images.ts';

export interface Size {
  width: number;
  height: number;
}

/** As attributes, since the Content-Security-Policy blocks inline styles. The width decides, so nothing is stretched. */
function shownSize(width: string, height: string, natural?: Size): Partial<Record<keyof Size, string | number>> {
  if (width.endsWith('%')) return { width };
  if (!natural) return { width, height };
  const scale = Number(width) / natural.width || Number(height) / natural.height || 1;
  const scaled = (length: number): number => Math.max(1, Math.round(length * scale));
  return { width: scaled(natural.width), height: scaled(natural.height) };
}

/** Done for each page, because a person can allow a host, and an upload be filled, after the rendering. */
export function finishImages(html: string, hosts: string[], sizes: Map<string, Size>): string {
  return html.replace(
    /<img src="([^"]*)" alt="([^"]*)" title="([^"]*)" width="([\d%]*)" height="(\d*)">/g,
    (_, url, alt, title, width, height) => {
      const source = classifyImage(url.replaceAll('&amp;', '&'));
      if (source.kind === 'unusable' || (source.kind === 'remote' && !hosts.includes(source.host))) {
        return `<span class="absent-image">${alt} (${url})</span>`;
      }
      const size = source.kind === 'own' ? sizes.get(source.id) : undefined;
      const optional = Object.entries({ title, ...shownSize(width, height, size) }).map(([name, value]) =>
        value ? ` ${name}="${value}"` : '',
      );
      return `<img src="${source.kind === 'own' ? source.url : url}" alt="${alt}"${optional.join('')} loading="lazy" decoding="async">`;
    },
  );
}

const JAPANESE_LABELS: Record<string, string> = {
  Note: '補足',
  Tip: 'ヒント',
  Important: '重要',
  Warning: '警告',
  Caution: '注意',
  Details: '詳細',
  Done: '完了',
  'To do': '未完了',
};

/** The words that the dialect adds to a body. Done for each page, because the blog's language can change. */
export function translateLabels(html: string, language: 'en' | 'ja'): string {
  if (language === 'en') return html;
  return html.replace(
    /(<p class="callout-title">|<summary class="untitled">|<input [a-z ="]+ aria-label=")([A-Za-z ]+)/g,
    (_, markup, label) => markup + (JAPANESE_LABELS[label] ?? label),
  );
}

/** A feed reader has neither our address nor KaTeX's styles, but most draw MathML. Gives nothing past `longest`. */
export function forFeed(html: string, pageUrl: string, longest: number): string | undefined {
  const plain = html
    .replace(/<span class="katex(?:-display)?">.*?(<math.*?<\/math>).*?<wbr>/gs, '$1')
    .replace(/<a class="anchor"[^>]*><\/a>|<span class="alias"[^>]*><\/span>/g, '');
  // Checked here too, since resolving a huge article's addresses would hold up other requests.
  if (plain.length > longest) return undefined;
  const content = plain.replace(/ (href|src)="([^"]*)"/g, (whole, name, url) => {
    const absolute = URL.parse(url, pageUrl)?.href;
    return absolute ? ` ${name}="${absolute}"` : whole;
  });
  return content.length > longest ? undefined : content;
}
