import { expect, test } from 'vitest';
import { finishCards } from '../../../src/blog/markdown/finishing/finish-cards.ts';
import { factsOf, renderMarkdown } from '../../../src/blog/markdown/render.ts';
import { PLAYER_ORIGINS } from '../../../src/web/players.ts';

const URL_A = 'https://example.com/a';
const VIDEO = 'https://www.youtube-nocookie.com/embed/abcdefghijk?autoplay=1';
const finished = async (body, previews = []) => finishCards((await renderMarkdown(body)).html, previews);
const playerIn = ({ html }) => /data-player="([^"]*)"/.exec(html)?.[1].replaceAll('&amp;', '&');
const preview = (fields) => ({ url: URL_A, title: 'T', description: '', site_name: '', image: null, ...fields });

test.each([
  ['a paragraph of its own', URL_A],
  ['a line between two others', `前\n${URL_A}\n後`],
  ['folded details', `:::details a\n${URL_A}\n:::`],
  ['a list, when it is asked for', `- @[card](${URL_A})`],
  ['another kind of embed', `@[tweet](${URL_A})`],
  ['an embed whose URL is not of its service', `@[youtube](${URL_A})`],
])('a URL is a card in %s', (_, body) => {
  expect(factsOf(body)).toMatchObject({ cards: [URL_A], links: [URL_A], hasEmbed: false });
});

test.each([
  ['a sentence', `${URL_A} を参照`],
  ['angle brackets', `<${URL_A}>`],
  ['a list', `- ${URL_A}`],
  ['a quotation', `> ${URL_A}`],
  ['a box', `:::message\n${URL_A}\n:::`],
  ['a table', `| a |\n|-|\n| ${URL_A} |`],
  ['a heading', `## @[card](${URL_A})`],
  ['a footnote', `a[^1]\n\n[^1]: ${URL_A}`],
  ['a footnote in place', `a^[${URL_A}]`],
])('a URL stays a link in %s', (_, body) => {
  expect(factsOf(body)).toMatchObject({ cards: [], links: [URL_A] });
});

test('past 300 cards, URLs stay links', () => {
  const { cards, links } = factsOf(Array.from({ length: 302 }, (_, index) => `${URL_A}${index}`).join('\n'));
  expect([cards.length, links.length]).toEqual([300, 302]);
});

test.each([
  ['@[youtube](abcdefghijk)', VIDEO],
  ['https://youtu.be/abcdefghijk?si=x&t=1m5s', `${VIDEO}&start=65`],
  ['https://m.youtube.com/watch?v=abcdefghijk&list=PL1', VIDEO],
  ['https://www.youtube.com/shorts/abcdefghijk', VIDEO],
  [
    'https://www.youtube.com/playlist?list=PL1',
    'https://www.youtube-nocookie.com/embed/videoseries?list=PL1&autoplay=1',
  ],
  ['@[speakerdeck](0a1b?slide=2)', 'https://speakerdeck.com/player/0a1b?slide=2'],
  ['@[slideshare](Ab1)', 'https://www.slideshare.net/slideshow/embed_code/key/Ab1'],
  ['@[docswell](https://www.docswell.com/slide/LK7J5V/embed#p12)', 'https://www.docswell.com/slide/LK7J5V/embed#p12'],
  ['https://www.docswell.com/s/a-b/LK7J5V-hello/13', 'https://www.docswell.com/slide/LK7J5V/embed#p13'],
])('%s is a player that the page may frame', async (body, player) => {
  expect(playerIn(await finished(body))).toBe(player);
  expect(factsOf(body).hasEmbed).toBe(true);
  expect(PLAYER_ORIGINS).toContain(new URL(player).origin);
});

test.each([
  '@[card](https://youtu.be/abcdefghijk)',
  'https://www.youtube.com/@channel',
  'https://www.youtube.com/watch?v=../../redirect',
  'https://www.youtube.com.example.com/watch?v=abcdefghijk',
  'https://speakerdeck.com/name/talk',
])('%s is only a card', async (body) => {
  expect(await finished(body)).toEqual({ html: expect.stringContaining('<span class="link-card">'), hasEmbed: false });
});

test('a preview can name a player only of the service that its page is on', async () => {
  const [url, player] = ['https://speakerdeck.com/name/talk?slide=3', 'https://speakerdeck.com/player/0a1b'];
  expect(playerIn(await finished(url, [preview({ url, player })]))).toBe(`${player}?slide=3`);
  expect(playerIn(await finished(url, [preview({ url, player: URL_A })]))).toBeUndefined();
  expect(playerIn(await finished(URL_A, [preview({ player })]))).toBeUndefined();
});

test('a card shows its true host, and the words of its preview as text', async () => {
  const url = 'https://bank.example@other.example/?a=1&b=2';
  const words = { title: '<b>$&', description: '"><i>', site_name: '<u>', image: 'https://other.example/a.png' };
  const { html } = await finished(`@[card](${url})`, [preview({ url, ...words })]);
  expect(html).toContain('<strong>&lt;b&gt;$&amp;</strong>');
  expect(html).toContain('<span class="link-host">other.example</span>');
  expect(html).not.toMatch(/<(b|i|u|img)\b/);
});

test("a card's address is searched, and is no part of the lead", async () => {
  const { lead, text } = await renderMarkdown(`${URL_A}\n\nFirst\n${URL_A}\nwords.`);
  expect(lead).toBe('First words.');
  expect(text).toContain(URL_A);
});
