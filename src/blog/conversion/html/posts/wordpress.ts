import { escapeHtml } from '../../../markdown/parsing/parser.ts';
import type { Loss, WordPressParts } from '../../markup.ts';
import { type Element, find, hasClass, type Node, parseHtml, rewrite } from '../tree.ts';
import { expandBlocks } from './wordpress-blocks.ts';
import { escapePluginCode } from './wordpress-code.ts';
import { expandShortcodes } from './wordpress-shortcodes.ts';

function listOfNotes(notes: WordPressParts['footnotes']): string {
  const items = notes.map(([id, html]) => `<li id="${escapeHtml(id)}">${html}</li>`);
  return `<ol class="wp-block-footnotes">${items.join('')}</ol>`;
}

function leadsToAttachmentPage({ name, attributes: { rel = '', href = '' } }: Element): boolean {
  return name === 'a' && (rel.includes('attachment') || href.includes('?attachment_id=')) && !/\.\w{3,4}$/.test(href);
}

function tidy(node: Element): Node[] | undefined {
  // That page closes with the old site.
  if (leadsToAttachmentPage(node) && find(node, 'img')) return node.children;
  // Early gallery blocks are lists.
  if (node.name === 'ul' && hasClass(node, 'blocks-gallery-grid', 'wp-block-gallery')) {
    return [{ ...node, name: 'div', children: rewrite(node.children, tidy) }];
  }
  return hasClass(node, 'wp-block-file__button', 'wp-block-file__embed', 'wp-block-table-of-contents') ? [] : undefined;
}

/** The post as WordPress would have sent it, but for its paragraphs. */
export function parseWordPress(body: string, parts: WordPressParts | undefined, losses: Loss[]): Node[] {
  const whole = expandBlocks(body, parts?.blocks ?? [], losses);
  const html = expandShortcodes(escapePluginCode(whole), parts, losses).replaceAll('<!--nextpage-->', '<div></div>');
  return rewrite([...parseHtml(html), ...parseHtml(listOfNotes(parts?.footnotes ?? []))], tidy);
}
