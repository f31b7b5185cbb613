import type { MarkdownIt, Token } from 'markdown-it';
import footnote from 'markdown-it-footnote';
import { attribute, createParser } from './parser.ts';
import { callouts } from './rules/callouts.ts';
import { fences } from './rules/fences.ts';
import { bareUrls, embeds, imageWidths, lineBreakTag, taskLists } from './rules/inline.ts';
import { math } from './rules/math.ts';

function tablesAndImages({ renderer: { rules }, utils: { escapeHtml } }: MarkdownIt): void {
  rules.table_open = () => '<div class="scrolls" tabindex="0"><table>\n';
  rules.table_close = () => '</table></div>\n';
  // markdown-it aligns cells with an inline style, which the Content-Security-Policy would block.
  rules.th_open = rules.td_open = (tokens, index) => {
    const token = tokens[index] as Token;
    const side = attribute(token, 'style').replace('text-align:', '');
    return side ? `<${token.tag} class="align-${side}">` : `<${token.tag}>`;
  };
  // In just this shape, which `finishImages` reads back.
  rules.image = (tokens, index, options, env, renderer) => {
    const token = tokens[index] as Token;
    token.attrSet('alt', renderer.renderInlineAsText(token.children ?? [], options, env));
    return `<img ${['src', 'alt', 'title', 'width'].map((name) => `${name}="${escapeHtml(attribute(token, name))}"`).join(' ')}>`;
  };
  rules.heading_open = (tokens, index) => {
    const token = tokens[index] as Token;
    const id = escapeHtml(attribute(token, 'id'));
    return `<${token.tag} id="${id}"><a class="anchor" href="#${id}" aria-hidden="true" tabindex="-1"></a>`;
  };
}

export function createDialect(): MarkdownIt {
  const markdown = createParser();
  for (const add of [
    footnote,
    callouts,
    fences,
    math,
    taskLists,
    lineBreakTag,
    imageWidths,
    embeds,
    bareUrls,
    tablesAndImages,
  ])
    add(markdown);
  return markdown;
}
