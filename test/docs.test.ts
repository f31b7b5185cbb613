import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import GithubSlugger from 'github-slugger';
import { Parser } from 'htmlparser2';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const markdownIn = (folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));
const DOCS = markdownIn('docs');
const PAGES = new Map([...markdownIn('.'), ...DOCS].map((path) => [path, readPage(path)]));

/** Reads the rendered HTML, since a page may also write a link or an image as a tag. */
function readPage(path) {
  const slugger = new GithubSlugger();
  const anchors = [];
  const links = [];
  let text = '';
  new Parser({
    onopentag(name, { href, src }) {
      if (/^h\d$/.test(name)) text = '';
      const address = href ?? src;
      if (!address || URL.canParse(address)) return;
      const [file, anchor] = decodeURI(address).split('#');
      links.push({ address, anchor, target: file ? join(dirname(path), file) : path });
    },
    ontext(more) {
      text += more;
    },
    onclosetag(name) {
      if (/^h\d$/.test(name)) anchors.push(slugger.slug(text));
    },
  }).end(new MarkdownIt({ html: true }).render(readFileSync(join(ROOT, path), 'utf8')));
  return { anchors, links };
}

function resolves({ target, anchor }) {
  return anchor ? PAGES.get(target)?.anchors.includes(anchor) : existsSync(join(ROOT, target));
}

test.each([...PAGES])('every relative link, anchor and image in %s resolves', (_path, { links }) => {
  expect(links.filter((link) => !resolves(link)).map(({ address }) => address)).toEqual([]);
});

test('the README lists every page of the docs', () => {
  const listed = PAGES.get('README.md').links.map(({ target }) => target);
  expect(DOCS.filter((page) => !listed.includes(page))).toEqual([]);
});
