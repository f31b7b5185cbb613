// What a careless or hostile caller can make the server hold, or others wait for.
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import sharp from 'sharp';
import { article } from './articles.mjs';
import { importedBlog } from './imported.mjs';
import { mcpRequest, report, send } from './measure.mjs';
import { residentMib, serve } from './processes.mjs';

const numbers = (count) => Array.from({ length: count }, (_, index) => index + 1);

async function millisecondsFor(url) {
  const began = performance.now();
  const response = await fetch(url);
  await response.arrayBuffer();
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  return performance.now() - began;
}

/** The most that the server's memory rises above its present size during the work. */
async function growthDuring({ pid }, work) {
  const before = residentMib(pid);
  writeFileSync(`/proc/${pid}/clear_refs`, '5');
  await work();
  return /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024 - before;
}

async function stalledReaders(name, blog, paths) {
  const server = await serve(blog);
  const { host, port } = new URL(server.origin);
  await millisecondsFor(server.origin + paths[0]);
  let wait;
  const growth = await growthDuring(server, async () => {
    const sockets = numbers(120).map(() => connect(port, '127.0.0.1').on('error', () => {}));
    for (const [index, socket] of sockets.entries())
      socket.write(`GET ${paths[index % paths.length]} HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
    await Promise.all(sockets.map((socket) => once(socket, 'readable')));
    await setTimeout(4000);
    wait = await millisecondsFor(server.origin + paths[0]);
    for (const socket of sockets) socket.destroy();
  });
  report(`120 stalled readers of ${name}`, `${growth.toFixed(0)} MiB`, `another reader takes ${wait.toFixed(0)} ms`);
  await server.stop();
}

export async function stalled(postgres) {
  const noise = { type: 'gaussian', mean: 128, sigma: 60 };
  const files = {};
  for (const number of numbers(12)) {
    const picture = sharp({ create: { width: 1750, height: 1750, channels: 3, background: '#000', noise } });
    files[`${number}.png`] = await picture.png({ compressionLevel: 0 }).toBuffer();
  }
  const gallery = { ...article(1), body: numbers(12).reduce((body, number) => `${body}![](${number}.png)\n`, '') };
  // Escaped, each quote takes six bytes.
  const long = numbers(40).map((number) => ({ ...article(number + 1), body: `${number}${'"'.repeat(990_000)}` }));
  const blog = await importedBlog([gallery, ...long], postgres, files);
  const server = await serve(blog);
  const images = (await (await fetch(`${server.origin}/articles/a1`)).text()).match(/\/images\/img_\w+/g);
  await server.stop();
  await stalledReaders('one 8.8 MiB image', blog, images.slice(0, 1));
  await stalledReaders('12 such images', blog, images);
  const pages = long.map(({ slug }) => `/articles/${slug}`);
  await stalledReaders('40 pages of 6 MB', blog, pages);
}

async function cards(server) {
  const usual = [];
  for (const number of [61, 62, 63, 64, 65]) usual.push(await compressedPage(server, number));
  await millisecondsFor(`${server.origin}/card.png`);
  const all = Promise.all(
    numbers(60).map((number) => millisecondsFor(`${server.origin}/articles/a${number}/card.png`)),
  );
  await setTimeout(100);
  const during = [];
  for (const number of [66, 67, 68, 69, 70]) during.push(await compressedPage(server, number));
  const detail = `${Math.max(...usual.slice(1)).toFixed(0)} ms without; the last card takes ${Math.max(...(await all)).toFixed(0)} ms`;
  report('Slowest uncached page behind 60 cards', `${Math.max(...during).toFixed(0)} ms`, detail);
}

const compressedPage = ({ origin }, number) => millisecondsFor(`${origin}/articles/a${number}`);

async function writeLock({ origin }, { data, token }) {
  await millisecondsFor(origin);
  const save = () =>
    send(origin, mcpRequest(token, 'tools/call', { name: 'create_article', arguments: { title: 'a', body: '' } }));
  await save();
  const other = new DatabaseSync(join(data, 'ringi.db'));
  other.exec('begin immediate');
  const done = Promise.all([save(), setTimeout(6000).then(() => other.close())]);
  await setTimeout(300);
  const began = performance.now();
  // On a new connection, since a server that stalls drops its idle ones.
  await once(get(origin, { agent: false }), 'response');
  report('The index while a save waits 6 s for the lock', `${(performance.now() - began).toFixed(0)} ms`, 'cached');
  await done;
}

async function longQueries(server) {
  const search = async (from) => {
    for (let number = from; number < from + 4000; number++)
      await millisecondsFor(`${server.origin}/search?q=${number}${'x'.repeat(15_000)}`);
  };
  const growths = [await growthDuring(server, () => search(0)), await growthDuring(server, () => search(4000))];
  report(
    '4,000 distinct queries of 15 KB',
    `${growths[0].toFixed(0)} MiB`,
    `${growths[1].toFixed(0)} MiB for 4,000 more`,
  );
}

export async function crowds(postgres) {
  const blog = await importedBlog(numbers(70).map(article), postgres);
  for (const measure of [cards, longQueries, ...(postgres ? [] : [writeLock])]) {
    const server = await serve(blog);
    await measure(server, blog);
    await server.stop();
  }
}
