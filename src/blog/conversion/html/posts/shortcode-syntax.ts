import { groupBy } from '../../../../base/group-by.ts';

export interface Shortcode {
  /** In lower case. */
  name: string;
  /** Its opening tag as it was written. */
  tag: string;
  /** What follows the name in that tag. */
  settings: string;
  /** Nothing if it is never closed. */
  content?: string;
  isAloneOnLine: boolean;
}

const COMMENT = /<!--.*?(?:-->|$)/;
const CODE = /<(?<element>pre|code|script|style|textarea)\b.*?(?:<\/\k<element>>|$)/;
const TAG = /<[a-z][^<>]*>/;
const OPENING = /\[(?<name>[a-z][\w#+-]{0,50})(?<settings>[\s=/][^[\]]{0,4000})?\]/;
const CLOSING = /\[\/([a-z][\w#+-]{0,50})\]/gi;
const SETTING = /(?<![\w-])([\w-]+)\s*=\s*(?:["“”″]([^"“”″]*)["“”″]|'([^']*)'|(\S+))/g;

export function settingsOf({ settings }: Shortcode): Map<string, string> {
  const found = [...settings.replaceAll('&quot;', '"').matchAll(SETTING)];
  return new Map(found.map(([, key = '', ...values]) => [key.toLowerCase(), values.find(Boolean) ?? '']));
}

/** The closing tags of each name, the last first. */
function closingsIn(html: string): Map<string, RegExpExecArray[]> {
  return groupBy([...html.matchAll(CLOSING)].reverse(), ([, name = '']) => name.toLowerCase());
}

/** `replace` gives the HTML for a shortcode and its content, or nothing if it is only text in brackets. */
export function replaceShortcodes(
  html: string,
  where: 'in code too' | 'outside code',
  replace: (shortcode: Shortcode) => string | undefined,
): string {
  const parts = where === 'outside code' ? [COMMENT, CODE, TAG, OPENING] : [COMMENT, OPENING];
  const pattern = new RegExp(parts.map(({ source }) => source).join('|'), 'gis');
  const closings = closingsIn(html);
  let result = '';
  let done = 0;
  for (let match = pattern.exec(html); match; match = pattern.exec(html)) {
    const { 0: tag, index, groups = {} } = match;
    const name = groups.name?.toLowerCase();
    if (!name) continue;
    const start = index + tag.length;
    const ahead = closings.get(name) ?? [];
    while ((ahead.at(-1)?.index ?? start) < start) ahead.pop();
    const closing = tag.endsWith('/]') && !tag.includes('://') ? undefined : ahead.at(-1)?.index;
    const end = closing === undefined ? start : closing + name.length + '[/]'.length;

    // Doubled brackets are how an author shows a shortcode.
    const isQuoted = html[index - 1] === '[' && html[end] === ']';
    const content = closing === undefined ? undefined : html.slice(start, closing);
    const isAloneOnLine = /[\n>]/.test(html[index - 1] ?? '\n') && /[\n<]/.test(html[end] ?? '\n');
    const shortcode = { name, tag, settings: groups.settings ?? '', content, isAloneOnLine };
    const replacement = isQuoted ? undefined : replace(shortcode);
    if (isQuoted) pattern.lastIndex = end;
    if (replacement === undefined) continue;
    result += html.slice(done, index) + replacement;
    done = pattern.lastIndex = end;
  }
  return result + html.slice(done);
}
