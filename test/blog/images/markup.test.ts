import { expect, test } from 'vitest';
import { addImage } from '../../../src/blog/images/uploads.ts';
import { finishImages } from '../../../src/blog/markdown/finishing/finish-images.ts';
import { renderMarkdown } from '../../../src/blog/markdown/render.ts';
import { picture, startBlog } from '../../support/blog.ts';
import { launch, seriousFindings } from '../../support/browser.ts';
import { describeWith } from '../../support/needs.ts';

const ID = `img_${'a'.repeat(32)}`;
const OWN = `/images/${ID}`;
const render = async (body) =>
  finishImages((await renderMarkdown(body)).html, ['allowed.example'], new Map([[ID, { width: 800, height: 400 }]]));
const valuesOf = (name, html) => [...html.matchAll(new RegExp(` ${name}="([^"]*)"`, 'g'))].map(([, value]) => value);

test.each([
  [`![a](${OWN})`, [OWN]],
  ['![a](https://allowed.example/a.png?a&b)', ['https://allowed.example/a.png?a&amp;b']],
  ['![a](https://other.example/a.png)', []],
  [`[**![a](${OWN})** b](/about) ![c](${OWN})`, ['/about', OWN]],
  [`:::details ![a](${OWN})\n![b](${OWN})\n:::`, [OWN]],
  [`\`<a href=x>\` ![a](${OWN})`, [OWN]],
])('%j links to %j', async (body, links) => {
  expect(valuesOf('href', await render(body))).toEqual(links);
});

test('only the first image loads at once, and only near the top', async () => {
  const two = `![a](${OWN})\n\n![b](${OWN})`;
  expect(valuesOf('loading', await render(two))).toEqual(['eager', 'lazy']);
  expect(valuesOf('loading', await render(`${'Words. '.repeat(300)}\n\n${two}`))).toEqual(['lazy', 'lazy']);
});

test("the widest candidate has the image's own width", async () => {
  expect(
    valuesOf('srcset', await render(`![a](${OWN})`))[0]
      .split(', ')
      .slice(-2),
  ).toEqual([`${OWN}/704.webp 704w`, `${OWN}/1050.webp 800w`]);
});

describeWith('chromium', 'in a browser', () => {
  test('each screen gets the variant that fits, nothing moves as it loads, and a click opens the original', async () => {
    const { blog, person, published, origin } = await startBlog();
    const paths = [];
    for (let count = 0; count < 3; count++)
      paths.push((await addImage(blog, person, '', await picture(2400, 300).png().toBuffer())).path);
    const body = `![](${paths[0]})\n*A caption*\n\n![b](${paths[1]} =150x)\n\n![c](${paths[2]} =50%x)`;
    const { url } = await published({ body });
    const { newPage, complaints } = await launch();
    for (const [width, deviceScaleFactor, expected] of [
      [390, 2, [704, 352, 352]],
      [390, 3, [1050, 704, 704]],
      [430, 3, [1050, 704, 704]],
      [1280, 1, [704, 192, 352]],
      [1280, 2, [1408, 352, 704]],
    ]) {
      const screen = `${width} px at ${deviceScaleFactor}`;
      const page = await newPage({ viewport: { width, height: 900 }, deviceScaleFactor });
      let letImagesLoad = () => {};
      const held = new Promise((resolve) => {
        letImagesLoad = resolve;
      });
      await page.route('**/images/**', (route) => held.then(() => route.continue()));
      await page.goto(url, { waitUntil: 'domcontentloaded' });
      const images = page.locator('.prose img');
      const boxes = () => images.evaluateAll((all) => all.map(({ width, height }) => [width, height]));
      const before = await boxes();
      letImagesLoad();
      const sources = await images.evaluateAll((all) =>
        Promise.all(all.map((image) => image.decode().then(() => image.currentSrc))),
      );
      expect(sources, screen).toEqual(expected.map((listed, index) => `${origin}${paths[index]}/${listed}.webp`));
      expect(await boxes(), screen).toEqual(before);
      expect([before[1][0], before[2][0] * 2], screen).toEqual([150, before[0][0]]);
      if (expected[0] !== 1408) continue;

      expect(await page.locator('.prose em').evaluate((caption) => getComputedStyle(caption).display)).toBe('block');
      expect(await seriousFindings(page)).toEqual([]);
      expect(complaints).toEqual([]);
      await page.getByRole('link', { name: 'Open the image' }).click();
      await page.waitForURL(origin + paths[0]);
    }
  });
});
