import { attribute, inlineTokens, parse } from './parser.ts';

export type ImageSource =
  | { kind: 'own'; id: string; url: string }
  | { kind: 'remote'; host: string; url: string }
  | { kind: 'unusable'; url: string };

export function imagePath(id: string): string {
  return `/images/${id}`;
}

export function classifyImage(url: string): ImageSource {
  // Any origin is taken as ours, so that a body keeps its images when the blog's address changes.
  const id = /^(?:https?:\/\/[^/?#]+)?\/images\/(img_[0-9a-f]{32})$/.exec(url)?.[1];
  if (id) return { kind: 'own', id, url: imagePath(id) };
  const remote = URL.parse(url);
  if (remote?.protocol === 'https:') return { kind: 'remote', host: remote.host, url: remote.href };
  return { kind: 'unusable', url };
}

/** The distinct images that the rendered body shows. One inside code, or only linked to, is not among them. */
export function imagesIn(body: string): ImageSource[] {
  const urls = new Set<string>();
  for (const token of inlineTokens(parse(body))) {
    if (token.type === 'image') urls.add(attribute(token, 'src'));
  }
  return [...urls].map(classifyImage);
}
