import { posix } from 'node:path';
import { Liquid, LiquidError } from 'liquidjs';
import { replaceRanges } from '../../markdown/ranges.ts';
import { literalsOf, proseOf } from '../literals.ts';
import type { Loss, Markup } from '../markup.ts';

// Noncharacters that stand for a `{`: one that opens no tag at all, and one that opens none for Liquid to run.
const RAW_BRACE = '\uFDD0';
const FOREIGN_BRACE = '\uFDD2';
const LIMITS = { parseLimit: 10_000_000, renderLimit: 5000, memoryLimit: 50_000_000 };
const TAG = /\{%-?\s*(?<name>\w+)\s*(?<first>[^\s%]*)/g;
const RAW_OR_COMMENT = /\{%-?\s*(?<end>end)?(?<name>raw|comment)\s*-?%\}/g;
/** Jekyll's tags. Those of other dialects, such as `layout` and `render`, would look for files. */
const LOGIC =
  /^(end)?(if|unless|case|for|capture|tablerow|comment|raw)$|^(els(e|if)|when|assign|break|continue|cycle)$/;

/** Those tags give a file's name, which the site's address would spoil. */
const BASE_BEFORE_LINK = /(?:\{\{\s*site\.(?:base)?url\s*\}\}\/?){1,2}(?=\{%\s*(?:post_url|link)\s)/g;

/** What Jekyll works out as it builds. */
const COMPUTED = /\{[{%](?=[^{}%]*\bsite\.(?:time|github|posts|pages|tags|categories|related_posts)\b)[^{}%]*[}%]\}/g;
const VARIABLE_IN_CODE = new RegExp(String.raw`${FOREIGN_BRACE}{2} ?(?:site|page)\.[^}\n]{1,100}\}\}`, 'g');
/** How a tag was shown as an example before there was `raw`: `{{ "{% if a " }}%}`. */
const QUOTED_TAG = /\{\{ ?(["'])(\{[^"'\n]{0,300})\1 ?\}\}/g;

const setAside = (text: string): string => text.replaceAll('{', FOREIGN_BRACE);
export const restoreRaw = (text: string): string => text.replaceAll(RAW_BRACE, '{');

/**
 * Takes out comments, and keeps what `{% raw %}` holds from being read as tags. Jekyll does both in code too, before
 * it reads any Markdown, so its readers saw neither tag there. Elsewhere a tag in code may be an example.
 */
export function applyRawAndComments(text: string, markup: Markup): string {
  const searched = markup.generator === 'Jekyll' ? text : proseOf(text, markup);
  let result = '';
  let done = 0;
  let open: { name: string; start: number; end: number; depth: number } | undefined;
  for (const { 0: tag, index, groups: { end, name = '' } = {} } of searched.matchAll(RAW_OR_COMMENT)) {
    if (!open && !end) open = { name, start: index, end: index + tag.length, depth: 0 };
    if (open?.name !== name) continue;
    // Comments nest, and raw text does not.
    open.depth = end ? open.depth - 1 : name === 'raw' ? 1 : open.depth + 1;
    if (open.depth) continue;
    const isOnOwnLines = /^\n?$/.test(text[open.start - 1] ?? '') && text[index + tag.length] === '\n';
    const kept = name === 'raw' ? text.slice(open.end, index).replaceAll('{', RAW_BRACE) : '';
    const hasOwnLineEnd = isOnOwnLines && (!kept || /^\n.*\n$/s.test(kept));
    result += text.slice(done, open.start) + (hasOwnLineEnd ? kept.slice(1) : kept);
    done = index + tag.length + Number(hasOwnLineEnd);
    open = undefined;
  }
  // A comment that is never closed runs to the end. Jekyll refuses one, so there it can only be a mention.
  const isUnclosed = open?.name === 'comment' && markup.generator !== 'Jekyll';
  result += text.slice(done, isUnclosed ? open?.start : undefined);
  return markup.generator === 'Jekyll'
    ? result.replace(QUOTED_TAG, (_, _quote, tag) => tag.replaceAll('{', RAW_BRACE))
    : result;
}

/** Leaves to Liquid only the tags that it can run: the rest are converted by their names afterwards. */
function withOnlyLogic(text: string, includes: Record<string, string>): string {
  return text.replace(TAG, (tag, name: string, first: string) =>
    LOGIC.test(name) || (name === 'include' && Object.hasOwn(includes, first)) ? tag : setAside(tag),
  );
}

function createEngine({ variables, templates = {} }: Markup): Liquid {
  const includes = Object.entries(templates).map(([name, text]) => [name, withOnlyLogic(text, templates)]);
  const engine = new Liquid({
    ...LIMITS,
    templates: Object.fromEntries(includes),
    jekyllInclude: true,
    jekyllWhere: true,
    dynamicPartials: false,
    relativeReference: false,
  });
  const { baseurl } = (variables?.site ?? {}) as { baseurl?: unknown };
  const inSite = (path: unknown): string =>
    URL.canParse(String(path)) ? String(path) : posix.join('/', String(baseurl ?? ''), String(path ?? ''));
  engine.registerFilter('relative_url', inSite);
  engine.registerFilter('absolute_url', inSite);
  return engine;
}

/** Runs conditions, variables and the site's own includes, as Jekyll did. If that fails, the text stays as it is. */
export function runLiquid(text: string, markup: Markup, losses: Loss[]): string {
  const prose = replaceRanges(text, literalsOf(text, markup), setAside).replace(BASE_BEFORE_LINK, '');
  // In a plain folder, `{{ name }}` is as likely to be an example of some other template language.
  const own =
    markup.generator === 'Jekyll'
      ? prose
      : prose.replace(/\{\{(?![^{}]*(site\.|\|\s*(relative|absolute)_url))/g, setAside);
  const source = withOnlyLogic(own, markup.templates ?? {});
  for (const [sample] of source.matchAll(COMPUTED))
    losses.push({ sample, outcome: 'needs the whole old site, and was left out.' });
  for (const [sample] of markup.generator === 'Jekyll' ? source.matchAll(VARIABLE_IN_CODE) : [])
    losses.push({ sample: sample.replaceAll(FOREIGN_BRACE, '{'), outcome: 'is in code, so it was not filled in.' });
  if (!/\{[{%]/.test(source)) return source.replaceAll(FOREIGN_BRACE, '{');
  try {
    const output: string = createEngine(markup).parseAndRenderSync(source, { ...markup.variables });
    return output.replaceAll(FOREIGN_BRACE, '{');
  } catch (error) {
    if (!(error instanceof LiquidError)) throw error;
    const cause = error.message.replace(/, (file|line):.*/s, '');
    losses.push({ sample: error.token.getText(), outcome: `could not be run: ${cause}.` });
    return text;
  }
}
