import { readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };

function read(file) {
  const blocks = new MarkdownIt().parse(readFileSync(new URL(`../${file}`, import.meta.url), 'utf8'), {});
  const inline = blocks.flatMap(({ children }) => children ?? []);
  const prose = inline.filter(({ type }) => type === 'text').map(({ content }) => content);
  return {
    // Only the exchange with an app, in a `text` block, is translated.
    codeBlocks: blocks.filter(({ type, info }) => type === 'fence' && info !== 'text').map(({ content }) => content),
    codeSpans: inline.flatMap(({ type, content }) => (type === 'code_inline' ? content : [])).sort(),
    links: inline
      .flatMap((token) => token.attrGet('href') ?? [])
      .filter((href) => !href.startsWith('README'))
      .sort(),
    decimals: (prose.join(' ').match(/\d+\.\d+/g) ?? []).sort(),
  };
}

const english = read('README.md');
const japanese = read('README.ja.md');

test.each(Object.keys(english))('the Japanese README has the %s of the English one', (part) => {
  expect(english[part]).not.toEqual([]);
  expect(japanese[part]).toEqual(english[part]);
});

test('the README names scripts that exist, and the tarball of this version', () => {
  const code = [...english.codeBlocks, ...english.codeSpans].join('\n');
  const scripts = [...code.matchAll(/npm run ([\w:-]+)/g)].map(([, name]) => name);
  expect(scripts).toContain('demo');
  expect(Object.keys(manifest.scripts)).toEqual(expect.arrayContaining(scripts));
  expect(code.match(/ringi-[\d.]+\.tgz/g)).toEqual([`ringi-${manifest.version}.tgz`]);
});

test('no command has a comment after it, which zsh would pass on as arguments when it is pasted', () => {
  expect(english.codeBlocks.filter((block) => block.includes(' #'))).toEqual([]);
});
