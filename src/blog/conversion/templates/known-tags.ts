// What the usual shortcodes, Liquid tags and components stand for. Themes differ in the names of the arguments.
import { posix } from 'node:path';
import { asDestination } from '../../markdown/locating/addresses.ts';
import { escapeHtml } from '../../markdown/parsing/parser.ts';
import type { Replacement } from '../elements.ts';
import type { Markup } from '../markup.ts';
import type { Arguments } from './arguments.ts';
import { codeElement } from './code-tags.ts';

export interface Call {
  name: string;
  get: Arguments;
  /** Converted already. */
  content: string;
  markup: Markup;
}

/** Gives nothing if the call lacks what the tag of this name usually has. */
type Meaning = (call: Call) => Replacement | undefined;

export const isUrl = (text: string): boolean => /^https?:\/\/\S+$/.test(text);

/** An opening tag, without the attributes that are empty. */
function tagWith(name: string, attributes: Record<string, string>): string {
  const given = Object.entries(attributes).filter(([, value]) => value);
  return `<${name}${given.map(([key, value]) => ` ${key}="${escapeHtml(value)}"`).join('')}>`;
}

/** The importer later finds the article by this file name. */
function sourceFile(target: string): Replacement {
  const [, path = '', fragment = ''] = /^([^#]*)(.*)$/s.exec(target) ?? [];
  const file = !path || /\.(md|markdown|html)$/.test(path) ? path : `${path.replace(/\/$/, '')}.md`;
  return { inline: asDestination(file) + fragment };
}

const link: Meaning = ({ get, content }) => {
  const href = get('to', 'href', 'url');
  if (href) return { inline: `${tagWith('a', { href })}${content || escapeHtml(get('title', 'text') || href)}</a>` };
  // Jekyll's tag gives the address of a file of the site.
  return get(0) && !content ? { inline: asDestination(posix.join('/', get(0))) } : undefined;
};

const figure: Meaning = ({ name, get, content }) => {
  const src =
    get('src', 'path', 'image_path', 'url', 'img', 'image', 'file') || get.all.find((one) => /\.\w/.test(one));
  if (!src) return undefined;
  const alt = get('alt') || (name === 'asset_img' ? get(1) : '');
  const image = tagWith('img', { src, alt, width: get('width'), height: get('height') });
  const linked = get('link', 'href') ? `${tagWith('a', { href: get('link', 'href') })}${image}</a>` : image;
  const caption = [...[get('title'), get('caption'), get('attr')].map(escapeHtml), content].filter(Boolean).join(' ');
  return caption ? { block: `<figure>${linked}<figcaption>${caption}</figcaption></figure>` } : { block: linked };
};

/** A link alone on its line, as this blog shows every embed. */
const embed =
  (urlOf: (id: string, get: Arguments) => string): Meaning =>
  ({ get }) => {
    const id = get('id', 'videoid', 'tweetid', 'url', 'src') || get.all.at(-1);
    const url = get.all.find(isUrl) ?? (id && urlOf(id, get));
    return url ? { block: url } : undefined;
  };

const youtube = embed((id, get) => `https://www.youtube.com/watch?v=${get('id', 'videoid', 0) || id}`);
const vimeo = embed((id, get) => `https://vimeo.com/${get('id', 0) || id}`);
const tweet = embed((id, get) => `https://x.com/${get('user') || 'i'}/status/${id}`);
const gist = embed(
  (id, get) => `https://gist.github.com/${/^[\da-f]+$/.test(get(1)) ? `${get(0)}/${get(1)}` : get(0) || id}`,
);
const video: Meaning = (call) => BY_NAME.get(/^(youtube|vimeo)$/.exec(call.get('provider'))?.[0] ?? '')?.(call);

const BOX_KINDS = [
  ['caution', /^(caution|danger|error|failure|bug)$/],
  ['warning', /^(warning|warn|attention)$/],
  ['tip', /^(tip|success|check)$/],
  ['important', /^important$/],
] as const;

/** The kind of box that looks most like any of these words. */
export function boxKindOf(...words: string[]): string {
  return BOX_KINDS.find(([, pattern]) => words.some((word) => pattern.test(word.toLowerCase())))?.[0] ?? 'note';
}

const box: Meaning = ({ name, get, content, markup }) => {
  const text = content || get('content', 'text');
  const title = get('title', 1);
  if (!text) return undefined;
  if (markup.language === 'html') return { block: `<blockquote>${escapeHtml(title)} ${text}</blockquote>` };
  const kind = boxKindOf(get('type', 'color', 'severity', 0), name);
  return { block: `:::${kind}${title && `[${title}]`}\n${text}\n:::` };
};

const details: Meaning = ({ get, content }) => ({
  block: `<details><summary>${escapeHtml(get('summary', 'title', 'label', 0))}</summary>\n\n${content}\n\n</details>`,
});

/** Tabs follow one another, each under its label. */
const tab: Meaning = ({ get, content }) => {
  const label = get('label', 'name', 'header', 'title', 'tabname', 'value', 0);
  return { block: `${label && `<b>${escapeHtml(label)}</b>\n\n`}${content}` };
};

const parameter: Meaning = ({ get, markup: { variables } }) => {
  const valueIn = (object: unknown, path: string): unknown =>
    path.split('.').reduce((parent, key) => {
      return Object.entries(parent ?? {}).find(([name]) => name.toLowerCase() === key)?.[1];
    }, object);
  const path = get(0).toLowerCase();
  const value = [
    valueIn(variables?.page, path),
    valueIn(variables?.page, `params.${path}`),
    valueIn(variables?.site, `params.${path}`),
  ].find((one) => one !== undefined && typeof one !== 'object');
  return value === undefined ? undefined : { inline: String(value) };
};

const MEANINGS: [names: string, Meaning][] = [
  ['ref relref', ({ get }) => sourceFile(get('path', 0))],
  ['post_url', ({ get }) => sourceFile(posix.basename(get(0)))],
  ['link', link],
  ['param', parameter],
  ['figure img image picture asset_img zoom', figure],
  ['youtube youtubeembed liteyoutubeembed youtubeplayer', youtube],
  ['vimeo', vimeo],
  ['video', video],
  ['x tweet twitter x_simple twitter_simple', tweet],
  ['gist', gist],
  ['instagram', embed((id) => `https://www.instagram.com/p/${id}/`)],
  ['speakerdeck', embed((id) => `https://speakerdeck.com/player/${id}`)],
  ['blogcard linkcard linkpreview embed oembed', embed(() => '')],
  ['note notice alert admonition callout hint aside info tip important warning caution danger', box],
  ['details collapse expand spoiler accordion', details],
  ['tab tabitem', tab],
  ['tabs tabpane rawhtml html unsafe center markdown browseronly steps', ({ content }) => ({ block: content })],
  ['blockquote quote', ({ content }) => ({ block: `<blockquote>\n\n${content}\n\n</blockquote>` })],
  [
    'codeblock',
    ({ get, content }) =>
      content ? { block: codeElement(content.replace(/^\{`(.*)`\}$/s, '$1'), get('language')) } : undefined,
  ],
  ['katex math latex', ({ content }) => (content ? { block: `$$\n${content}\n$$` } : { inline: '' })],
  // The blog makes its own table of contents.
  ['toc tocinline table-of-contents', () => ({ block: '' })],
];

const BY_NAME: Map<string, Meaning> = new Map(
  MEANINGS.flatMap(([names, meaning]) => names.split(' ').map((name) => [name, meaning])),
);

export function meaningOf(call: Call): Replacement | undefined {
  return BY_NAME.get(call.name)?.(call);
}
