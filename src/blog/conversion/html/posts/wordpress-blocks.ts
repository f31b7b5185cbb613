// The block editor's comments. Most only stand around HTML, but some stand for what the server put in.

import { escapeHtml } from '../../../markdown/parsing/parser.ts';
import type { Loss, WordPressParts } from '../../markup.ts';

const BLOCK_COMMENT = /<!--\s+(?<slash>\/)?wp:(?<name>[\w/-]+)\s(?<settings>(?:(?!-->|<!--).)*)-->/gs;
/** They showed nothing, or what this blog makes by itself. */
const SAFE_TO_DROP = /^(?:footnotes|more|nextpage|spacer|separator)$|toc$|table-of-contents/;
const HIDDEN = /"blockVisibility":\s*false/;
const ADDRESS = /"(?:url|linkUrl)":\s*"(https?:[^"]+)"/;
const REUSED = /"ref":\s*(\d+)/;

/** The editor spells `&`, `/` and a few others with JSON's escapes. */
function unescaped(text: string): string {
  return text
    .replace(/\\u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replaceAll('\\/', '/');
}

export function expandBlocks(html: string, reusable: WordPressParts['blocks'], losses: Loss[]): string {
  const blocks = new Map(reusable);
  function standIn(name: string, settings: string): string {
    const reused = name === 'block' ? blocks.get(REUSED.exec(settings)?.[1] ?? '') : undefined;
    if (reused !== undefined) return expandBlocks(reused, [], losses);
    const address = escapeHtml(unescaped(ADDRESS.exec(settings)?.[1] ?? ''));
    if (address) return `<p><a href="${address}">${address}</a></p>`;
    if (!SAFE_TO_DROP.test(name))
      losses.push({ sample: `<!-- wp:${name} `, outcome: 'was left out: WordPress filled that block in.' });
    return '';
  }

  let result = '';
  let done = 0;
  let depthInHidden = 0;
  for (const { 0: comment, index, groups = {} } of html.matchAll(BLOCK_COMMENT)) {
    const { slash, name = '', settings = '' } = groups;
    const isEmpty = settings.endsWith('/');
    if (!depthInHidden) result += html.slice(done, index);
    done = index + comment.length;
    if (depthInHidden || HIDDEN.test(settings)) depthInHidden += isEmpty ? 0 : slash ? -1 : 1;
    // A block is a paragraph of its own, even if it is only a shortcode.
    else result += isEmpty ? standIn(name, settings) : '<div></div>';
  }
  return depthInHidden ? result : result + html.slice(done);
}
