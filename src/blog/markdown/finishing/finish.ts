// The last steps on stored HTML. They can match tags by pattern, since every `<` of the author's has been escaped.

const JAPANESE_LABELS: Record<string, string> = {
  Note: '補足',
  Tip: 'ヒント',
  Important: '重要',
  Warning: '警告',
  Caution: '注意',
  Details: '詳細',
  Done: '完了',
  'To do': '未完了',
  'Open the image': '画像を開く',
};

/** The words that the dialect adds to a body. Done for each page, because the blog's language can change. */
export function translateLabels(html: string, language: 'en' | 'ja'): string {
  if (language === 'en') return html;
  return html.replace(
    /(<p class="callout-title">|<summary class="untitled">|<(?:input|a) [a-z ="]+ aria-label=")([A-Za-z ]+)/g,
    (_, markup, label) => markup + (JAPANESE_LABELS[label] ?? label),
  );
}

/** A feed reader has neither our address nor KaTeX's styles, but most draw MathML. Gives nothing past `longest`. */
export function forFeed(html: string, pageUrl: string, longest: number): string | undefined {
  const plain = html
    .replace(/<span class="katex(?:-display)?">.*?(<math.*?<\/math>).*?<wbr>/gs, '$1')
    // A feed reader has a column of its own, and few of them resolve the addresses in a `srcset`.
    .replace(/(<img [^>]*) srcset="[^"]*" sizes="[^"]*"/g, '$1')
    .replace(/<a class="anchor"[^>]*><\/a>|<span class="alias"[^>]*><\/span>/g, '');
  // Checked here too, since resolving a huge article's addresses would hold up other requests.
  if (plain.length > longest) return undefined;
  const content = plain.replace(/ (href|src)="([^"]*)"/g, (whole, name, url) => {
    const absolute = URL.parse(url, pageUrl)?.href;
    return absolute ? ` ${name}="${absolute}"` : whole;
  });
  return content.length > longest ? undefined : content;
}
