import { asDestination } from '../../markdown/locating/addresses.ts';
import { replaceInProse } from '../literals.ts';
import type { Loss, Markup } from '../markup.ts';
import { boxKindOf } from '../templates/known-tags.ts';

/** One that is never closed runs to the end. Within a word it must be closed on its line, and `100%% or 50%%` is none. */
const COMMENT = /(?<!\S)%%.*?(?:%%|$)|(?!(?<=\d)%% [^%\n]*\d%%)%%[^\n]*?%%/gs;
const WIKI_LINK =
  /(?:(?<embeds>!)|(?<![\w\])]))\[\[(?<target>[^\s[\]|][^[\]|\n]{0,300}?)(?:\\?\|(?<label>[^[\]\n]{0,300}))?\]\](?![([:])/g;
const IMAGE = /\.(png|jpe?g|gif|webp|avif|svg)$/i;
const CALLOUT = /^(?<margin>[ \t>]*>[ \t]?)\[!(?<kind>[a-z]+)\][+-]?[ \t]*(?<title>.*)$/gim;

const encoded = (path: string): string => asDestination(path.replaceAll('%', '%25'));

function wikiLink(target: string, label: string, embeds: boolean): string {
  if (embeds && IMAGE.test(target)) {
    const width = /^(\d+)(?:x\d+)?$/.exec(label)?.[1];
    return width ? `![](${encoded(target)} =${width}x)` : `![${label}](${encoded(target)})`;
  }
  const [note = '', heading] = target.split('#');
  const file = !note || /\.[a-z]\w{1,3}$/.test(note) ? note : `${note}.md`;
  return `[${label || target.replace(/^#/, '')}](${encoded(file)}${heading ? `#${encoded(heading)}` : ''})`;
}

export function withoutPercentComments(text: string, markup: Markup, losses: Loss[]): string {
  return replaceInProse(text, markup, COMMENT, (_, source) => {
    if (source.length < 4 || !source.endsWith('%%'))
      losses.push({ sample: source.split('\n')[0] ?? '', outcome: 'opens a comment that hides the rest of the file.' });
    // Jupyter's commands, such as %%time, look the same.
    else if (/^%%\w.*\n/.test(source))
      losses.push({ sample: source, outcome: 'was taken for a comment, and left out.' });
    return '';
  });
}

export function convertObsidian(body: string, markup: Markup): string {
  const text = replaceInProse(body, markup, WIKI_LINK, ({ embeds, target = '', label = '' }, source) =>
    // A list in a list, such as [[1, 2]], names no note.
    /\p{L}|^\d{4}-/u.test(target) ? wikiLink(target.trim(), label.trim(), !!embeds) : source,
  );
  return replaceInProse(
    text,
    markup,
    /(?<![\w=])==(?<marked>[^\s=](?:[^=\n]{0,500}[^\s=])?)==(?![\w=])/g,
    ({ marked }) => `**${marked}**`,
  );
}

/** Obsidian and Hugo have more kinds of alert than GitHub, and a title after the kind. */
export function convertAlerts(text: string, markup: Markup): string {
  return replaceInProse(text, markup, CALLOUT, ({ margin, kind = '', title }) => {
    const ours = boxKindOf(kind);
    const marker = `${margin}[!${ours === kind.toLowerCase() ? kind : ours.toUpperCase()}]`;
    return title ? `${marker}\n${margin}**${title.trim()}**  ` : marker;
  });
}
