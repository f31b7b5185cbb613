import { withLineFeeds } from '../../../base/text.ts';
import type { Converted, Loss, Markup } from '../markup.ts';
import { withoutHidden } from './hidden.ts';
import { withFootnotes } from './posts/footnotes.ts';
import { withoutHatenaExtras } from './posts/hatena.ts';
import { withLineBreaks } from './posts/line-breaks.ts';
import { parseWordPress } from './posts/wordpress.ts';
import { withFormulas } from './posts/written-formulas.ts';
import { treeToMarkdown } from './to-markdown.ts';
import { parseHtml } from './tree.ts';

const SIGN_OF_TYPESETTING = /mathjax|katex|\[latexpage\]|\$\$/i;

export function convertHtmlPost(body: string, markup: Markup): Converted {
  const losses: Loss[] = [];
  const html = withLineFeeds(body);
  const parsed = markup.generator === 'WordPress' ? parseWordPress(html, markup.wordPress, losses) : parseHtml(html);
  const shown = withoutHatenaExtras(withoutHidden(parsed));
  const broken = markup.breaksLines ? withLineBreaks(shown) : shown;
  const converted = treeToMarkdown(withFootnotes(withFormulas(broken, SIGN_OF_TYPESETTING.test(html))));
  return { text: converted.text, losses: [...losses, ...converted.losses] };
}
