// Readers who arrive at a fixed rate, however slow the answers are. On a thread of their own, which nothing else delays.
import { once } from 'node:events';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import { brotliDecompressSync } from 'node:zlib';

async function millisecondsFor(url, headers, expected) {
  const began = performance.now();
  const [response] = await once(get(url, { headers: { ...headers, 'accept-encoding': 'br' } }), 'response');
  const body = await buffer(response);
  const elapsed = performance.now() - began;
  if (response.statusCode !== 200 || !brotliDecompressSync(body).includes(expected))
    throw new Error(`${url} gave ${response.statusCode}, or a page that was made before "${expected}"`);
  return elapsed;
}

parentPort.on('message', async ({ urls, perSecond, headers, expected }) => {
  const began = performance.now();
  const times = [];
  for (const [index, url] of urls.entries()) {
    await setTimeout(Math.max(0, began + (index * 1000) / perSecond - performance.now()));
    times.push(millisecondsFor(url, headers, expected));
  }
  parentPort.postMessage(await Promise.all(times));
});
