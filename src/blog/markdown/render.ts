import type { Token } from 'markdown-it';
import { classifyImage } from './images.ts';
import { attribute, markdown, parse } from './parser.ts';

/** Code past this many characters of one article is shown plain, because colouring is the slow part. */
const COLOURED_CHARACTERS = 100_000;
/** Likewise for languages: each grammar takes time to load, and then stays in memory. */
const COLOURED_LANGUAGES = 20;

const { escapeHtml, unescapeAll } = markdown.utils;
const { rules } = markdown.renderer;

rules.fence = (tokens, index) => {
  const token = tokens[index] as Token;
  return `<pre tabindex="0"><code>${token.meta?.html ?? escapeHtml(token.content)}</code></pre>\n`;
};

rules.table_open = () => '<div class="scrolls" tabindex="0"><table>\n';
rules.table_close = () => '</table></div>\n';

// markdown-it aligns cells with an inline style, which the Content-Security-Policy would block.
rules.th_open = rules.td_open = (tokens, index) => {
  const token = tokens[index] as Token;
  const side = attribute(token, 'style').replace('text-align:', '');
  return side ? `<${token.tag} class="align-${side}">` : `<${token.tag}>`;
};

rules.image = (tokens, index, options, env, renderer) => {
  const token = tokens[index] as Token;
  const source = classifyImage(attribute(token, 'src'));
  const alt = escapeHtml(renderer.renderInlineAsText(token.children ?? [], options, env));
  const url = escapeHtml(source.url);
  const hosts = env?.imageHosts as string[];
  if (source.kind === 'own' || (source.kind === 'remote' && hosts.includes(source.host))) {
    const title = escapeHtml(attribute(token, 'title'));
    return `<img src="${url}" alt="${alt}"${title && ` title="${title}"`}>`;
  }
  return `<span class="absent-image">${alt} (${url})</span>`;
};

/** Text in, safe HTML out. Images from other hosts than these become text. */
export async function renderMarkdown(body: string, imageHosts: string[]): Promise<string> {
  const tokens = parse(body);
  await colourCode(tokens.filter(({ type, info }) => type === 'fence' && info));
  return markdown.renderer.render(tokens, markdown.options, { imageHosts });
}

async function colourCode(fences: Token[]): Promise<void> {
  if (!fences.length) return;
  const { highlight, isKnownLanguage } = await import('./highlight.ts');
  let budget = COLOURED_CHARACTERS;
  const languages = new Set<string>();
  for (const fence of fences) {
    const language = unescapeAll(fence.info).trim().split(/[\s:]/)[0]?.toLowerCase() ?? '';
    if (!isKnownLanguage(language) || !fence.content || fence.content.length > budget) continue;
    if (languages.size === COLOURED_LANGUAGES && !languages.has(language)) continue;
    languages.add(language);
    budget -= fence.content.length;
    fence.meta = { html: await highlight(fence.content, language) };
  }
}
