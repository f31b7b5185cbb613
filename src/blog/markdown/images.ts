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
