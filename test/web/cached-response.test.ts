import { Hono } from 'hono';
import { expect, test } from 'vitest';
import { CachedResponse } from '../../src/web/cached-response.ts';

test.each(['identity', 'br', 'gzip'])('default headers reach a response already sent as %s', async (encoding) => {
  const response = new CachedResponse('Text.', 'text/plain', { 'Cache-Control': 'private' });
  const app = new Hono().get('/', (c) => response.send(c));
  const get = () => app.request('/', { headers: { 'accept-encoding': encoding } });
  await get();
  response.addDefaultHeaders({ 'Cache-Control': 'no-cache', 'X-Frame-Options': 'DENY' });
  expect(Object.fromEntries((await get()).headers)).toMatchObject({
    'cache-control': 'private',
    'x-frame-options': 'DENY',
  });
});
