import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { OPERATOR } from '../../../src/audit/actor.ts';
import { sha256 } from '../../../src/base/secrets.ts';
import { importImage } from '../../../src/blog/images/import.ts';
import { findImageFile } from '../../../src/blog/images/queries.ts';
import { reencodeImage } from '../../../src/blog/images/reencode.ts';
import { drawSvg } from '../../../src/blog/images/svg/draw.ts';
import { prepareSvg } from '../../../src/blog/images/svg/prepare.ts';
import { readSvgRoot } from '../../../src/blog/images/svg/root.ts';
import { startBlog } from '../../support/blog.ts';
import { serveOnLoopback } from '../../support/http.ts';
import { scratchFolder } from '../../support/needs.ts';

const svg = (content, attributes = 'width="40" height="20"') =>
  Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${content}</svg>`);
const draw = (bytes, limits) => drawSvg(bytes, readSvgRoot(bytes), limits);

/** Rounded to black, white and the primary colours, so that smoothed edges don't count. */
async function coloursOf({ data }) {
  const pixels = await sharp(data).threshold(128, { greyscale: false }).raw().toBuffer();
  return new Set(pixels.toString('hex').match(/.{6}/g));
}

test('an imported SVG is stored once, as a PNG of twice its size, and is refused everywhere else', async () => {
  const { blog } = await startBlog();
  const bytes = svg('<rect width="9" height="9"/>');
  const image = { bytes, hash: sha256(bytes), alt: '' };
  const first = await importImage(blog, OPERATOR, image);
  expect(first.width).toBe(40);
  expect(await findImageFile(blog, first.id)).toMatchObject({ media_type: 'image/png', width: 80, height: 40 });
  expect(await importImage(blog, OPERATOR, image)).toEqual(first);

  await expect(reencodeImage(bytes)).rejects.toThrow('not a PNG');
  const exportedId = `img_${'a'.repeat(32)}`;
  await expect(importImage(blog, OPERATOR, { ...image, exportedId })).rejects.toThrow('not a PNG');
});

test.each([
  ['width="72pt"', 96],
  ['width="25.4mm"', 96],
  ['height="50" viewBox="0,0,20,10"', 100],
  ['width="100%" style="max-width: 300.5px"', 301],
  ['viewBox="0 0 20 10"', undefined],
  ['width="1e9"', 9999],
])('an SVG with %s has the width %s', (attributes, width) => {
  expect(readSvgRoot(svg('', attributes))).toEqual({ width });
});

test('a page that holds an SVG is none', () => {
  expect(readSvgRoot(Buffer.from(`<html>${svg('')}</html>`))).toBeUndefined();
});

test('an SVG after a byte order mark, a long comment and entities is drawn, in its variables, on white', async () => {
  const head = `\uFEFF<?xml version="1.0"?><!--${' '.repeat(5000)}--><!DOCTYPE svg [<!ENTITY a "9"><!ENTITY b "9">]>`;
  const content = '<style>:root{--a:var(--b, #00f)}</style><rect width="&a;" height="&b;" fill="var(--a)"/>';
  expect(await coloursOf(await draw(Buffer.from(head + svg(content))))).toEqual(new Set(['0000ff', 'ffffff']));
});

test('a white drawing is put on dark, and a huge one is scaled down', async () => {
  const file = await draw(svg('<rect width="4500" height="90" fill="white"/>', 'width="9000" height="90"'));
  expect(file).toMatchObject({ width: 4000, height: 40 });
  expect(await coloursOf(file)).toEqual(new Set(['ffffff', '000000']));
});

test('an embedded WebP is drawn', async () => {
  const webp = await sharp({ create: { width: 4, height: 2, channels: 3, background: 'red' } })
    .webp()
    .toBuffer();
  const image = `<image width="40" height="20" href="data:image/webp;base64,${webp.toString('base64')}"/>`;
  expect(await coloursOf(await draw(svg(image)))).toContain('ff0000');
});

test('an SVG reads no file and reaches no address', async () => {
  const folder = scratchFolder();
  const files = { 'a.svg': svg('<rect id="a" width="40" height="20"/>'), 'a.css': 'rect{fill:red}', 'a.txt': 'text' };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const requests = [];
  const { origin } = await serveOnLoopback((request, response) => response.end(String(requests.push(request.url))));
  const references = [folder, pathToFileURL(folder).href, origin].map(
    (base) => `<style>@import url("${base}/a.css");</style><use href="${base}/a.svg#a"/>
      <image href="${base}/a.svg" width="40" height="20"/>
      <text y="15"><include xmlns="http://www.w3.org/2001/XInclude" href="${base}/a.txt" parse="text"><fallback/></include></text>`,
  );
  const file = await draw(svg(`${references.join('')}<rect width="1" height="1" fill="blue"/>`));
  expect(await coloursOf(file)).toEqual(new Set(['0000ff', 'ffffff']));
  expect(requests).toEqual([]);
});

const noisy = '<filter id="a"><feTurbulence baseFrequency="0.1" numOctaves="9"/></filter>';
const costly = svg(
  noisy + '<rect width="2000" height="1000" filter="url(#a)"/>'.repeat(500),
  'width="2000" height="1000"',
);

test.each([
  ['slow', costly, { seconds: 1, megabytes: 1000 }, 'more than 1 s'],
  ['too large for its memory', costly, { seconds: 600, megabytes: 100 }, 'or 100 MB'],
  ['empty', svg(''), undefined, 'shows nothing'],
  ['damaged', svg('<g>'), undefined, 'damaged'],
])('an SVG that is %s is refused', async (_, bytes, limits, reason) => {
  await expect(draw(bytes, limits)).rejects.toThrow(reason);
});

const prepared = (content) => prepareSvg(svg(content).toString());

test("Japanese is drawn in the blog's font, and other text in its own", () => {
  expect(prepared('<text>a&amp;承認</text>')).toContain(
    `a&#38;<tspan style="font-family:'BIZ UDPGothic'">承認</tspan>`,
  );
});

test("Mermaid's label becomes lines of text in the middle of its box", () => {
  const label = '<div style="line-height: 1.5"><p>one &lt;<br/>two</p></div>';
  const text = prepared(`<foreignObject width="100" height="48">${label}</foreignObject>`);
  expect(text).toMatch(/<text x="50" y="17.6" [^>]*middle[^>]*>one &#60;<\/text><text x="50" y="41.6" [^>]*>two</);
});

test("draw.io's label is placed and wrapped by its flex box, and its notice is dropped", () => {
  const box = 'align-items: unsafe flex-start; width: 40px; padding-top: 100px; margin-left: 30px';
  const font = 'font-size: 10px; color: light-dark(#123456, #fff); white-space: normal';
  const label = `<div style="${box}"><div style="${font}">first second</div></div>`;
  const notice = '<a xlink:href="https://example.com/svg-export-text-problems"><text>not SVG</text></a>';
  const text = prepared(`<foreignObject width="100%" height="100%">${label}</foreignObject>${notice}`);
  expect(text).toMatch(/<text x="30" y="109.5" [^>]*start[^>]*fill:#123456[^>]*>first<\/text><text [^>]*>second</);
  expect(text).not.toContain('not SVG');
});
