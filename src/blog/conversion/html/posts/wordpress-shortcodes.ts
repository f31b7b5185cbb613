import { escapeHtml } from '../../../markdown/parsing/parser.ts';
import { type Attachment, type Loss, lossOfTag, type WordPressParts } from '../../markup.ts';
import { replaceShortcodes, type Shortcode, settingsOf } from './shortcode-syntax.ts';

const EMBEDS = new Set(
  `embed audio video youtube vimeo dailymotion ted gist tweet twitter instagram slideshare speakerdeck soundcloud spotify
  googlemaps googleapps iframe codepen jsfiddle wpvideo blogcard linkcard card`.split(/\s+/),
);
/** The page for an embed that gives only an id. */
const PAGES_BY_ID = new Map(
  Object.entries({
    youtube: 'https://www.youtube.com/watch?v=',
    vimeo: 'https://vimeo.com/',
    wpvideo: 'https://videopress.com/v/',
    gist: 'https://gist.github.com/',
    tweet: 'https://twitter.com/i/status/',
    slideshare: 'https://www.slideshare.net/slideshow/embed_code/',
  }),
);
const MAX_DEPTH = 20;
const NOTES = new Set(['efn_note', 'mfn', 'footnote', 'ref']);
const SAFE_TO_DROP = new Set(['toc', 'ez-toc', 'mathjax', 'latexpage', 'no_toc']);
/** Membership plugins show such content only to some readers. */
const RESTRICTED =
  /(?<!re)member|private|restrict|hid(?:e|den)|protect|logged|login|access(?!ib)|password|premium|paywall|subscriber|^(?:s2if|mepr|pmpro|wlm|swpm)/;
/** An image, perhaps in a link, and then its caption. */
const CAPTIONED = /^(?<image>.*?<img\b[^<>]*>(?:\s*<\/a>)?)(?<caption>.*)$/is;

function figure(image: string, caption: string): string {
  return `<figure>${image}<figcaption>${caption}</figcaption></figure>`;
}

function captioned(shortcode: Shortcode, content: string): string {
  const { image = content, caption = '' } = CAPTIONED.exec(content)?.groups ?? {};
  return figure(image, settingsOf(shortcode).get('caption') ?? caption);
}

function embedded(shortcode: Shortcode): string | undefined {
  const { name, settings, content = '' } = shortcode;
  const named = settingsOf(shortcode);
  const source = ['src', 'url', 'mp4', 'mp3'].map((key) => named.get(key)).find(Boolean);
  const address = source ?? /https?:\/\/[^\s"'<>]+/.exec(`${settings} ${content}`)?.[0];
  const id = /^[\s=]*(?:id=)?["']?([\w-]+)/.exec(settings || content)?.[1];
  const page = PAGES_BY_ID.get(name);
  const href = address ?? (page && id ? page + id : undefined);
  return href && `<iframe src="${href.replaceAll('"', '%22')}"></iframe>`;
}

/** Text such as "[sic]" or "a[i]" has brackets too. */
function isCertainlyShortcode({ name, tag, settings, content, isAloneOnLine }: Shortcode): boolean {
  const hasSettings = /^\s+[\w-]+=/.test(settings);
  const isNamedLikePlugin = /[a-z][_-][a-z]/.test(name) && tag === `[${name}]`;
  return content !== undefined || hasSettings || (isAloneOnLine && isNamedLikePlugin);
}

export function expandShortcodes(html: string, parts: WordPressParts | undefined, losses: Loss[]): string {
  const leaveOut = ({ tag }: Shortcode, outcome: string): string => {
    losses.push(lossOfTag(tag, outcome));
    return '';
  };
  const named = new Map(parts?.named.map((each) => [each.id, each]));

  function gallery(shortcode: Shortcode): string {
    const settings = settingsOf(shortcode);
    const ids = (settings.get('ids') ?? settings.get('include'))?.match(/\d+/g);
    const excluded: string[] = settings.get('exclude')?.match(/\d+/g) ?? [];
    const attached = settings.has('id') ? [] : (parts?.attached ?? []).filter(({ id }) => !excluded.includes(id));
    const images: Attachment[] = ids ? ids.flatMap((id) => named.get(id) ?? []) : attached;
    if (images.length < (ids?.length ?? 1))
      leaveOut(shortcode, 'lacks images that the export does not hold. Export "All content".');
    const figures = images.map(({ url, alt, caption }) =>
      figure(`<img src="${escapeHtml(url)}" alt="${escapeHtml(alt)}">`, caption),
    );
    return figures.join('');
  }

  function replace(shortcode: Shortcode, depth: number): string | undefined {
    const { name, content } = shortcode;
    if (name === 'gallery') return gallery(shortcode);
    if (SAFE_TO_DROP.has(name)) return '';
    const embed = EMBEDS.has(name) && embedded(shortcode);
    if (embed) return embed;
    if (!isCertainlyShortcode(shortcode)) return undefined;
    if (content === undefined) return leaveOut(shortcode, 'is a shortcode that is not known here, and was left out.');
    if (name === 'latex' || name === 'math') return `<ringi-formula>${content.replaceAll('<', '&lt;')}</ringi-formula>`;
    if (RESTRICTED.test(name))
      return leaveOut(shortcode, 'was left out with its content, which may not have been public.');
    if (depth > MAX_DEPTH) return leaveOut(shortcode, 'is nested too deeply, and was left out.');
    const inner = replaceShortcodes(content, 'outside code', (each) => replace(each, depth + 1));
    if (name === 'caption' || name === 'wp_caption') return captioned(shortcode, inner);
    if (NOTES.has(name)) return `<ringi-note>${inner}</ringi-note>`;
    return leaveOut(shortcode, 'is a shortcode that is not known here. Only its content was kept.') + inner;
  }
  return replaceShortcodes(html, 'outside code', (shortcode) => replace(shortcode, 1));
}
