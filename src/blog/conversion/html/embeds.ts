// Another site's player or widget becomes a link to what it showed.
import { addSpan, type Context, endParagraph, noteLoss } from './flow.ts';
import { isLinkable } from './line.ts';
import { type Element, find, findAll, hasClass, textOf } from './tree.ts';

/** A player's address without its scheme, and the page that people open. */
const PAGES: [player: RegExp, page: string][] = [
  [
    /^(?:www\.)?youtube(?:-nocookie)?\.com\/embed\/?(?:videoseries)?\?.*\blist=([\w-]+).*/,
    'www.youtube.com/playlist?list=$1',
  ],
  [/^(?:www\.)?youtube(?:-nocookie)?\.com\/embed\/([\w-]+)\?.*\bstart=(\d+).*/, 'www.youtube.com/watch?v=$1&t=$2'],
  [/^(?:www\.)?youtube(?:-nocookie)?\.com\/(?:embed|v)\/([\w-]+).*/, 'www.youtube.com/watch?v=$1'],
  [/^player\.vimeo\.com\/video\/(\d+)\?h=(\w+).*/, 'vimeo.com/$1/$2'],
  [/^player\.vimeo\.com\/video\/(\d+).*/, 'vimeo.com/$1'],
  [/^(?:embed|ext)\.nicovideo\.jp\/(?:watch|thumb|thumb_watch)\/(\w+).*/, 'www.nicovideo.jp/watch/$1'],
  [/^(?:www\.)?docswell\.com\/slide\/(\w+)\/embed.*/, 'www.docswell.com/slide/$1/embed'],
  [/^speakerdeck\.com\/player\/(\w+(?:\?slide=\d+)?).*/, 'speakerdeck.com/player/$1'],
  [
    /^(?:[a-z]+\.)?slideshare\.net\/slideshow\/embed_code\/((?:key\/)?\w+).*/,
    'www.slideshare.net/slideshow/embed_code/$1',
  ],
  [/^codepen\.io\/([\w-]+)\/embed\/(?:preview\/)?(\w+).*/, 'codepen.io/$1/pen/$2'],
  [/^codesandbox\.io\/embed\/([\w-]+).*/, 'codesandbox.io/s/$1'],
  [/^jsfiddle\.net\/(.+?)\/embed(?:ded)?\b.*/, 'jsfiddle.net/$1/'],
  [/^gist\.github\.com\/([\w/-]+)\.js\b.*/, 'gist.github.com/$1'],
  [/^gist-it\.appspot\.com\/(?:github|https?:\/\/github\.com)\/([^?]+).*/, 'github.com/$1'],
  [/^asciinema\.org\/a\/(\w+)\.js\b.*/, 'asciinema.org/a/$1'],
  [/^docs\.google\.com\/presentation\/d\/e\/([\w-]+)\/(?:pub)?embed.*/, 'docs.google.com/presentation/d/e/$1/pub'],
  [/^docs\.google\.com\/presentation\/d\/([\w-]+)\/embed.*/, 'docs.google.com/presentation/d/$1/preview'],
  [/^www\.google\.com\/maps\/embed\/v1\/\w+\?.*\bq=([^&]+).*/, 'www.google.com/maps?q=$1'],
  // Outside a frame, Google answers this address only with an error. It holds a longitude and a latitude.
  [/^www\.google\.com\/maps\/embed\?pb=.*?!2d(-?[\d.]{1,30})!3d(-?[\d.]{1,30}).*/, 'www.google.com/maps?q=$2,$1'],
  [/^open\.spotify\.com\/embed\/([\w/]+).*/, 'open.spotify.com/$1'],
  [/^platform\.twitter\.com\/embed\/.*\bid=(\d+).*/, 'twitter.com/i/status/$1'],
  [/^rcm[\w-]*\.amazon[\w.-]+\/e\/cm\?.*\basins=(\w+).*/, 'www.amazon.co.jp/dp/$1'],
];
/** Cards that name their page in a parameter. */
const CARD = /^(?:hatenablog-parts\.com\/embed|w\.soundcloud\.com\/player|www\.facebook\.com\/plugins)\b/;
const HATENA_ENTRY_CARD = /^(https?:\/\/[^/]+)\/embed\//;
/** They only dress up the quotation or link beside them, or show nothing. */
const HELPER_SCRIPT =
  /twitter\.com|\bx\.com|instagram\.com|tiktok\.com|bsky\.app|codepen\.io|embedly\.com|iframe\.ly|imgur\.com|reddit|mathjax|katex|mermaid|prettify|highlight|googletagmanager|google-analytics/i;
const MAX_ADDRESS = 4000;

function withScheme(address: string): string {
  return address.trim().replace(/^\/\//, 'https://');
}

function knownPage(source: string): string | undefined {
  if (source.length > MAX_ADDRESS) return undefined;
  const player = source.replace(/^https?:\/\//, '');
  const [pattern, page] = PAGES.find(([each]) => each.test(player)) ?? [];
  if (pattern && page) return `https://${player.replace(pattern, page)}`;
  const parameters = CARD.test(player) ? URL.parse(source)?.searchParams : undefined;
  return parameters?.get('url') ?? parameters?.get('href') ?? undefined;
}

/** A link in a paragraph of its own. */
export function addLink(context: Context, href: string, label = href): void {
  endParagraph(context);
  addSpan({ ...context, emphasis: [], link: isLinkable(href) ? { href } : undefined }, 'text', label);
  endParagraph(context);
}

/** A frame, a video, a sound or a plugin's object. */
export function writePlayer(player: Element, context: Context): void {
  const { attributes } = player;
  const inner = find(player, 'source', 'embed')?.attributes.src;
  const [movie] = findAll(player.children, ({ attributes }) => attributes.name === 'movie');
  const written = attributes['data-src'] || attributes.src || attributes.data || inner || movie?.attributes.value;
  const source = withScheme(written ?? '');
  const page = knownPage(source);
  if (page) addLink(context, page);
  else if (!source || !isLinkable(source)) noteLoss(context, player);
  else if (hasClass(player, 'embed-blogcard')) addLink(context, source.replace(HATENA_ENTRY_CARD, '$1/entry/'));
  else addLink(context, source, attributes.title?.trim() || source);
}

export function writeScript(script: Element, context: Context): void {
  const { src = '', type = '', 'data-id': id, 'data-src': slides } = script.attributes;
  const isSpeakerDeck = hasClass(script, 'speakerdeck-embed') && id;
  const page = isSpeakerDeck ? `https://speakerdeck.com/player/${id}` : knownPage(withScheme(slides ?? src));
  const isData = /json|mathjax-config|template/i.test(type);
  const isEmpty = !src && !textOf(script).trim();
  if (page) addLink(context, page);
  else if (!isData && !isEmpty && !HELPER_SCRIPT.test(src)) noteLoss(context, script);
}

/** The page of a placeholder that a script would have filled. */
export function pageOfWidget(widget: Element): string | undefined {
  const { attributes } = widget;
  if (hasClass(widget, 'codepen') && attributes['data-slug-hash']) {
    return `https://codepen.io/${attributes['data-user'] ?? 'anon'}/pen/${attributes['data-slug-hash']}`;
  }
  if (hasClass(widget, 'instagram-media')) return attributes['data-instgrm-permalink'];
  if (hasClass(widget, 'fb-post', 'fb-video')) return attributes['data-href'];
  if (hasClass(widget, 'iframely-embed')) return find(widget, 'a')?.attributes.href;
  // A post from X whose text was left for the script to fetch.
  if (hasClass(widget, 'twitter-tweet', 'twitter-video') && !textOf(widget).trim()) {
    return find(widget, 'a')?.attributes.href;
  }
  return undefined;
}
