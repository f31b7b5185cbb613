import { readFileSync } from 'node:fs';
import { Hono } from 'hono';
import { sha256 } from '../../base/secrets.ts';

const TYPES = {
  'site.css': 'text/css; charset=utf-8',
  'admin.css': 'text/css; charset=utf-8',
  'admin.js': 'text/javascript; charset=utf-8',
  'icon.svg': 'image/svg+xml',
};

export type AssetName = keyof typeof TYPES;

const assets = new Map(
  Object.entries(TYPES).map(([name, type]) => {
    const text = readFileSync(new URL(`../../../assets/${name}`, import.meta.url), 'utf8');
    return [name, { type, text, version: sha256(text).slice(0, 10) }];
  }),
);

export function assetUrl(name: AssetName): string {
  return `/assets/${name}?v=${assets.get(name)?.version}`;
}

export const assetRoutes = new Hono().get('/assets/:name', (c) => {
  const asset = assets.get(c.req.param('name'));
  if (!asset) return c.notFound();
  const caching = c.req.query('v') === asset.version ? 'public, max-age=31536000, immutable' : 'no-cache';
  return c.body(asset.text, 200, { 'Content-Type': asset.type, 'Cache-Control': caching });
});
