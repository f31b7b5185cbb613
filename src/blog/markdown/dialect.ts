import type { MarkdownIt, Token } from 'markdown-it';
import footnote from 'markdown-it-footnote';
import { attribute, createParser } from './parser.ts';
import { alerts } from './rules/alerts.ts';
import { containers } from './rules/containers.ts';
import { fences } from './rules/fences.ts';
import { headings } from './rules/headings.ts';
import { images } from './rules/images.ts';
import { bareUrls, embeds, emoji, lineBreakTag, taskLists } from './rules/inline.ts';
import { math } from './rules/math.ts';

function tables({ renderer: { rules } }: MarkdownIt): void {
  rules.table_open = () => '<div class="scrolls" tabindex="0"><table>\n';
  rules.table_close = () => '</table></div>\n';
  // markdown-it aligns cells with an inline style, which the Content-Security-Policy would block.
  rules.th_open = rules.td_open = (tokens, index) => {
    const token = tokens[index] as Token;
    const side = attribute(token, 'style').replace('text-align:', '');
    return side ? `<${token.tag} class="align-${side}">` : `<${token.tag}>`;
  };
}

export function createDialect(): MarkdownIt {
  const markdown = createParser();
  for (const add of [
    footnote,
    alerts,
    containers,
    headings,
    fences,
    math,
    taskLists,
    lineBreakTag,
    images,
    emoji,
    embeds,
    bareUrls,
    tables,
  ])
    add(markdown);
  return markdown;
}
