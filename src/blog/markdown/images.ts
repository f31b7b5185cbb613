export type ImageSource =
  | { kind: 'own'; id: string; url: string }
  | { kind: 'remote'; host: string; url: string }
  | { kind: 'unusable'; url: string };

const UPLOAD_URL = /(https?:\/\/[^\s/?#]{1,300})?\/images\/(img_[0-9a-f]{32})/;
const ONLY_UPLOAD_URL = new RegExp(`^${UPLOAD_URL.source}$`);
const LOOPBACK = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$/;

export function imagePath(id: string): string {
  return `/images/${id}`;
}

/** `origins` are the addresses at which the blog has been served. On any other, a path like ours proves nothing. */
export function classifyImage(url: string, origins: string[] = []): ImageSource {
  const [, origin, id] = ONLY_UPLOAD_URL.exec(url) ?? [];
  const isOwnOrigin = origin === undefined || LOOPBACK.test(origin) || origins.includes(origin);
  if (id && isOwnOrigin) return { kind: 'own', id, url: imagePath(id) };
  const remote = URL.parse(url);
  if (remote?.protocol === 'https:') return { kind: 'remote', host: remote.host, url: remote.href };
  return { kind: 'unusable', url };
}

/** The origins under which a text names any of these uploads. */
export function originsOfUploads(text: string, paths: Set<string>): string[] {
  return [...text.matchAll(new RegExp(UPLOAD_URL, 'g'))].flatMap(([, origin, id = '']) =>
    origin && paths.has(imagePath(id)) ? origin : [],
  );
}

/** The text with a path in place of each of these whole URLs of uploads. */
export function withUploadPaths(text: string, urls: Set<string>): string {
  return text.replace(new RegExp(UPLOAD_URL, 'g'), (url, _origin, id) => (urls.has(url) ? imagePath(id) : url));
}
