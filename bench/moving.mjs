// Imports a blog, serves it, and crawls it as a reader would. It asks nothing of any other host.
// Usage: node bench/moving.mjs PATH [--from URL] [--addresses FILE], where FILE has one old address on each line.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DomUtils, parseDocument } from 'htmlparser2';
import { RINGI, scratch, serve } from './processes.mjs';

const TAGS =
  'a|b|blockquote|br|center|code|del|details|div|em|figure|font|h\\d|i|iframe|img|kbd|p|pre|script|span|strong|su[bp]|summary|table|t[dhr]|video';
const RAW_MARKUP = new RegExp(
  [
    String.raw`</?(?:${TAGS})(?:\s[^<>]*)?/?>`,
    String.raw`</?[A-Z]\w+(?: \w+=[^<>]*| ?/)>`,
    String.raw`\{%.*?%\}|\{\{[<%].*?\}\}|\{\{ ?(?:site|page)\..*?\}\}|\{:.*?\}|\{/\*|\{#[\w-]+\}`,
    String.raw`^\s*:{3,}.*|!?\[[^\]]*\]\([^)]+\)|\*\*\S.*?\*\*|\[/?(?:caption|gallery|code|sourcecode|embed)\b[^\]]*\]`,
    `^import .* from ['"]`,
  ].join('|'),
  'm',
);
const FAULTS = ['raw markup', 'lost image', 'dead link', 'link back'];

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { from: { type: 'string' }, addresses: { type: 'string' } },
});
const flags = ['--data', join(scratch, 'data')];
const command = [RINGI, 'import', ...positionals, ...(values.from ? ['--from', values.from] : []), '--json', ...flags];
const imported = spawnSync(process.execPath, command, {
  env: { PATH: process.env.PATH, HOME: scratch },
  maxBuffer: 2 ** 28,
});
if (!imported.stdout.length) throw new Error(String(imported.stderr));
const report = JSON.parse(imported.stdout);
const { origin, stop } = await serve({ flags });

const pages = new Map();
async function visit(path) {
  const response = await fetch(origin + path, { redirect: 'manual' });
  const [body, to] = [await response.text(), response.headers.get('location')];
  if (to) return { ...(await visit(to)), isRedirected: true };
  const isPage = response.headers.get('content-type')?.includes('html');
  return { path, ok: response.ok, document: isPage ? parseDocument(body) : undefined };
}
async function get({ pathname, search }) {
  if (!pages.has(pathname + search)) pages.set(pathname + search, await visit(pathname + search));
  return pages.get(pathname + search);
}

const find = (root, test) => DomUtils.findAll(test, root.children);
const hasClass = (name) => (node) => node.attribs?.class?.split(' ').includes(name);

function proseOf(node) {
  if (node.type === 'text') return node.data;
  if (['pre', 'code'].includes(node.name) || hasClass('katex')(node)) return '_';
  return (node.name === 'br' ? '\n' : '') + (node.children ?? []).map(proseOf).join('');
}

/** An article that is here, by the last part of its address on Zenn or Qiita, or by its whole path on its own site. */
async function isCopiedHere(url, names) {
  // Readers' comments are not imported.
  if (url.hash.startsWith('#comment-')) return false;
  const name = /^https?:\/\/(?:zenn\.dev|qiita\.com)\/.*\b(?:articles|items)\/([\w-]+)/.exec(url.href)?.[1];
  if (names.has(name)) return true;
  const isOldSite = values.from && url.host === new URL(values.from).host && url.pathname !== '/';
  return isOldSite && (await get(url)).isRedirected;
}

async function faultsOf({ path, document }, names) {
  const [body] = find(document, hasClass('prose'));
  const faults = [];
  const raw =
    RAW_MARKUP.exec(proseOf(body))?.[0] ?? find(body, hasClass('broken-formula')).map(DomUtils.textContent)[0];
  if (raw) faults.push(['raw markup', raw]);
  for (const node of find(body, hasClass('absent-image'))) faults.push(['lost image', DomUtils.textContent(node)]);
  for (const { name, attribs } of find(body, ({ name }) => name === 'a' || name === 'img')) {
    const url = URL.parse(attribs.href ?? attribs.src ?? '', origin + path);
    if (url?.origin !== origin) {
      if (url && name === 'a' && (await isCopiedHere(url, names))) faults.push(['link back', url.href]);
      continue;
    }
    const target = await get(url);
    const ids = [url.hash.slice(1), new URLSearchParams(`id=${url.hash.slice(1)}`).get('id')];
    const hasAnchor =
      !ids[0] || !target.document || find(target.document, (node) => ids.includes(node.attribs.id)).length;
    if (!target.ok || !hasAnchor) faults.push([name === 'a' ? 'dead link' : 'lost image', attribs.href ?? attribs.src]);
  }
  return faults;
}

const sitemap = await (await fetch(`${origin}/sitemap.xml`)).text();
const urls = Array.from(sitemap.matchAll(/<loc>([^<]*\/articles\/[^<]*)/g), ([, url]) => new URL(url));
const addresses = values.addresses ? readFileSync(values.addresses, 'utf8').split('\n').filter(Boolean) : [];
const names = new Set([...urls.map(({ pathname }) => pathname), ...addresses].map((one) => one.split('/').at(-1)));
const counts = Object.fromEntries(
  [...FAULTS, 'dated today', 'faultless', 'not in the report'].map((name) => [name, 0]),
);
for (const url of urls) {
  const page = await get(url);
  const faults = await faultsOf(page, names);
  const title = DomUtils.textContent(find(page.document, ({ name }) => name === 'h1')[0]);
  const isNamed = report.articles.some((article) => article.title === title && article.warnings.length);
  const date = find(page.document, ({ name }) => name === 'time')[0].attribs.datetime;
  for (const kind of new Set(faults.map(([kind]) => kind))) counts[kind]++;
  if (Date.now() - Date.parse(date) < 86_400_000) counts['dated today']++;
  if (!faults.length) counts.faultless++;
  else if (!isNamed) counts['not in the report']++;
  for (const [kind, sample] of faults.slice(0, 5))
    console.error(`${url.pathname}: ${kind}: ${JSON.stringify(sample.slice(0, 120))}`);
}

let redirected = 0;
for (const address of addresses) {
  const { ok, path } = await get(new URL(address, origin));
  if (ok && path !== '/') redirected++;
  else console.error(`${address}: does not redirect`);
}
const states = {};
for (const { status } of report.articles) states[status] = (states[status] ?? 0) + 1;
const failed = report.skipped.filter((one) => one.failed).length;
console.log(
  JSON.stringify({ layout: report.layout, ...states, failed, ...counts, addresses: addresses.length, redirected }),
);
await stop();
