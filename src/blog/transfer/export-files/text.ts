import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { EnglishRefusal, Refusal } from '../../../base/refusal.ts';
import { formatCount } from '../../../base/text.ts';
import { withoutHidden } from '../../conversion/html/hidden.ts';
import { parseHtml, textOf } from '../../conversion/html/tree.ts';
import type { Post, Skipped } from '../old-blog.ts';

/** In characters. No more than this of one post is held in memory. */
export const MAX_ITEM = 5_000_000;

export function refusal(path: string, reason: string): EnglishRefusal {
  return new EnglishRefusal(`${basename(path)} ${reason}`);
}

export function cutShort(path: string): EnglishRefusal {
  return refusal(path, 'is cut short: it ends in the middle. Export it again.');
}

export function tooLarge(source: string): Skipped {
  return { source, reason: `It has more than ${formatCount(MAX_ITEM)} characters.`, failed: true };
}

/** The file's text piece by piece, without a byte order mark. */
export async function* readText(path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const bytes of createReadStream(path)) yield decoder.decode(bytes, { stream: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw refusal(path, 'is not UTF-8. Save it as UTF-8, or export it again.');
  }
}

/** A copy to keep. In V8, a part of a string keeps the whole piece of the file that it was cut from in memory. */
export function detached<Value>(value: Value): Value {
  return structuredClone(value);
}

/** A title or a summary, which may have entities and tags. Without a closing tag, a `<` is taken as text. */
export function plainText(html: string): string {
  const hasTags = /<\/\w|<(?:br|img)\b|<!--/i.test(html);
  const nodes = parseHtml(hasTags ? html : html.replaceAll('<', '&lt;'));
  return withoutHidden(nodes)
    .map((node) => (typeof node !== 'string' && node.name === 'script' ? '' : textOf(node)))
    .join('')
    .replace(/[ \t\r\n]+/g, ' ')
    .trim();
}

/** One post that cannot be read does not stop the others. */
export function postOrFailure(source: string, read: () => Post): Post | Skipped {
  try {
    return detached(read());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return detached({ source, reason: error.message, failed: true });
  }
}
