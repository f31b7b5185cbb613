import { readdirSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { Hono } from 'hono';
import { PACKAGE_ROOT } from '../base/package.ts';
import { sha256 } from '../base/secrets.ts';
import { CachedResponse } from './cached-response.ts';
import { KEEP_FOR_GOOD } from './headers.ts';

const FOLDER = new URL('dist/assets/', PACKAGE_ROOT);
const NAMES = new Set(readdirSync(FOLDER));
const TEXT_TYPES: Record<string, string> = { '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

/** The build puts a hash into the name of each chunk and font. */
const HASHED_NAME = /-[A-Z0-9]{8}\./;

const loaded = new Map<string, { response: CachedResponse; version: string }>();

function load(name: string): { response: CachedResponse; version: string } {
  let asset = loaded.get(name);
  if (!asset) {
    const bytes = readFileSync(new URL(name, FOLDER));
    const type = TEXT_TYPES[extname(name)];
    asset = {
      response: type ? new CachedResponse(bytes.toString(), type) : new CachedResponse(bytes, 'font/woff2'),
      version: sha256(bytes).slice(0, 10),
    };
    loaded.set(name, asset);
  }
  return asset;
}

type Stylesheet = `${'site' | 'admin' | 'preview' | 'math'}.css`;
type Script = `${'admin' | 'editor' | 'article' | 'diagrams' | 'embeds'}.js`;

export function assetUrl(name: Stylesheet | Script | 'icon.svg'): string {
  return `/assets/${name}?v=${load(name).version}`;
}

export const assetRoutes = new Hono().get('/assets/:name', async (c, next) => {
  const name = c.req.param('name');
  if (!NAMES.has(name)) return next();
  const { response, version } = load(name);
  const isImmutable = c.req.query('v') === version || HASHED_NAME.test(name);
  const sent = await response.send(c);
  sent.headers.set('Cache-Control', isImmutable ? KEEP_FOR_GOOD : 'no-cache');
  return sent;
});
