// The note and the footer are plain Markdown. An article's own syntax needs styles and scripts that a list doesn't load.
import { Refusal } from '../../base/refusal.ts';
import { quote } from '../../base/text.ts';
import type { Store } from '../../db/store.ts';
import { findOrigins } from '../images/host-queries.ts';
import { findImageSizes } from '../images/queries.ts';
import { imageSources } from '../markdown/image-sizes.ts';
import { classifyImage } from '../markdown/images.ts';
import { attribute, createParser } from '../markdown/parsing/parser.ts';
import { bareUrls } from '../markdown/rules/inline.ts';
import { requireWholeAddress } from './addresses.ts';
import type { LookImage, RenderedText } from './queries.ts';

const parser = createParser().use(bareUrls).disable('table');

/** Takes an upload's path or its whole URL. */
export async function requireUpload(store: Store, url: string): Promise<LookImage> {
  const source = classifyImage(url, await findOrigins(store));
  const size = source.kind === 'own' && (await findImageSizes(store, [source.id])).get(source.id);
  if (!size) throw new Refusal('look.not_an_upload', { url: quote(url) });
  return { id: source.id, ...size };
}

export async function renderText(store: Store, markdown: string): Promise<RenderedText> {
  // It loads the whole dialect, which most runs never need on this thread.
  const { separateComments } = await import('../markdown/parsing/comments.ts');
  const tokens = parser.parse(separateComments(markdown).text, {});
  const imageIds = [];
  for (const token of tokens.flatMap((block) => [block, ...(block.children ?? [])])) {
    // The page has its one h1, and a lower level would skip one.
    if (token.type.startsWith('heading_')) token.tag = 'h2';
    if (token.type === 'link_open') requireWholeAddress(attribute(token, 'href'));
    if (token.type !== 'image') continue;
    const image = await requireUpload(store, attribute(token, 'src'));
    const { width, height } = image;
    const attributes = { ...imageSources(image, `min(${width}px, 40rem, 90vw)`), width, height, loading: 'lazy' };
    for (const [name, value] of Object.entries(attributes)) if (value) token.attrSet(name, String(value));
    imageIds.push(image.id);
  }
  return { markdown, html: parser.renderer.render(tokens, parser.options, {}), imageIds };
}
