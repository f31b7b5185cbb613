import { expect, test } from 'vitest';
import { startBlog } from '../support/blog.ts';
import { bodyOf, launch, press, seriousFindings, signedIn } from '../support/browser.ts';
import { cellsWith, contrast, cutOffText, labelSizeOf, paintOf } from '../support/layout.ts';
import { CODE, publishLongArticle } from '../support/long-article.ts';
import { describeWith } from '../support/needs.ts';

const PHONE = { width: 390, height: 800 };
const DESKTOP = { width: 1280, height: 800 };
/** A4 within the usual margins. */
const PAPER = { width: 718, height: 1047 };

// Soft, so that one page shows every fault that it has.
const check = expect.soft;

async function openLongArticle(options) {
  const { newPage, complaints } = await launch();
  const { url } = await publishLongArticle(await startBlog());
  const page = await newPage(options);
  await page.goto(url);
  await page.locator('.diagram img').nth(2).waitFor();
  await page.evaluate(() => document.fonts.ready);
  // They load lazily, and get their backgrounds only then.
  for (const image of await page.getByAltText(/^[黒白]い線$/).all()) {
    await image.scrollIntoViewIfNeeded();
    await image.and(page.locator('.dark-ink, .light-ink')).waitFor();
  }
  return { page, complaints };
}

/** Between the lightest and the darkest of a part of a picture, given in shares of its width and height. */
async function contrastWithin(image, [left, right], [top, bottom]) {
  const { at, width, height } = await paintOf(image);
  const levels = [];
  for (let x = left * width; x < right * width; x++)
    for (let y = top * height; y < bottom * height; y++) levels.push(at(x, y));
  return contrast(Math.min(...levels), Math.max(...levels));
}

async function checkTables(page) {
  const [description] = await cellsWith(page, '接続に失敗');
  check(description.room, 'room for a description').toBeGreaterThanOrEqual(10);
  check(description.lines, 'lines of a description').toBeLessThanOrEqual(5);
  for (const text of ['--max-retries', '文字列']) check((await cellsWith(page, text))[0].lines, text).toBe(1);
  const tenColumns = await cellsWith(page, '本番環境');
  check(Math.max(...tenColumns.map(({ lines }) => lines)), 'lines in ten columns').toBeLessThanOrEqual(3);
  const english = page.locator('.scrolls', { hasText: 'Meaning' });
  check(await english.evaluate((box) => box.scrollWidth - box.clientWidth), 'a table that can fit').toBe(0);

  const wide = page.locator('.scrolls', { hasText: '最終列' });
  const shadowAtRight = async () => {
    const { at, width, height } = await paintOf(wide);
    return Math.abs(at(width - 4, height - 4) - at(width - 40, height - 4));
  };
  check(await shadowAtRight(), 'the hint that a table scrolls').toBeGreaterThan(30);
  await wide.evaluate((box) => box.scrollTo(box.scrollWidth, 0));
  check(await shadowAtRight(), 'the hint at the end').toBeLessThan(5);
}

async function checkFormulas(page) {
  const overlaps = await page.locator('.formula').evaluateAll((formulas) =>
    formulas.map((formula) => {
      const number = formula.querySelector('.tag').getBoundingClientRect();
      const terms = [...formula.querySelectorAll('.base')].map((part) => part.getBoundingClientRect());
      const middle = (number.top + number.bottom) / 2;
      return terms.some(({ right, top, bottom }) => right > number.left + 1 && top < middle && bottom > middle);
    }),
  );
  check(overlaps, 'numbers over terms').toEqual([false, false, false, false, false]);
}

/** Of the letter x in a short formula, and in one on the same line that would scroll on a phone. */
function baselines(page) {
  const letters = page.locator('.prose p', { hasText: '短い式' }).locator('.mathnormal', { hasText: 'x' });
  return letters.evaluateAll((all) => all.map((letter) => Math.round(letter.getBoundingClientRect().bottom)));
}

async function inkContrast(page, name) {
  const { at, width, height } = await paintOf(page.getByAltText(name));
  return contrast(at(width / 2, height / 2), at(width / 2, 12));
}

describeWith('chromium', 'a long Japanese article', () => {
  test('can all be read on a phone and on a wide screen', async () => {
    const { page, complaints } = await openLongArticle({ viewport: PHONE });
    for (const viewport of [PHONE, DESKTOP]) {
      await page.setViewportSize(viewport);
      await checkTables(page);
      await checkFormulas(page);
      check(await cutOffText(page), 'cut off').toEqual([]);
      check(await labelSizeOf(page.locator('.diagram img').first()), 'labels').toBeGreaterThan(11.9);
      check(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    }
    const [short, longer] = await baselines(page);
    check(longer, 'baseline').toBe(short);

    await page.setViewportSize(PHONE);
    await page.getByRole('button', { name: '図を拡大' }).first().press('Enter');
    const enlarged = page.getByRole('dialog').locator('img');
    expect(await labelSizeOf(enlarged)).toBeGreaterThanOrEqual(16);
    await page.keyboard.press('ArrowRight');
    await expect.poll(async () => (await enlarged.boundingBox()).x).toBeLessThan(0);
    await press(page, '全体を表示');
    expect((await enlarged.boundingBox()).width).toBeLessThan(PHONE.width);
    await page.keyboard.press('Escape');
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('図を拡大');
    expect(await seriousFindings(page)).toEqual([]);

    await page.goto(new URL('/search?q=設定+接続+本番+上長+折りたたま', page.url()).href);
    const shownWords = await page
      .locator('.summary mark')
      .evaluateAll((marks) =>
        marks
          .filter(
            (mark) => mark.getBoundingClientRect().bottom <= mark.parentElement.getBoundingClientRect().bottom + 1,
          )
          .map(({ textContent }) => textContent),
      );
    expect(new Set(shownWords)).toEqual(new Set(['設定', '接続', '本番', '上長', '折りたたま']));
    expect(complaints).toEqual([]);
  });

  test('shows its pictures as the theme changes', async () => {
    const { page, complaints } = await openLongArticle({ viewport: DESKTOP, colorScheme: 'light' });
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      for (const name of ['黒い線', '白い線'])
        check(await inkContrast(page, name), `${name}, ${colorScheme}`).toBeGreaterThan(7);
    }
    const [plain, coloured] = [1, 2].map((index) => page.locator('.diagram img').nth(index));
    await expect
      .poll(() => contrastWithin(plain, [0.48, 0.52], [0.3, 0.7]), { message: 'an arrow' })
      .toBeGreaterThan(3);
    check(await contrastWithin(coloured, [0.25, 0.75], [0.35, 0.65]), "text on an author's fill").toBeGreaterThan(4.5);
    expect(complaints).toEqual([]);
  });

  test('fits on paper, in light colours, from dark mode', async () => {
    const { page, complaints } = await openLongArticle({ viewport: DESKTOP, colorScheme: 'light' });
    const diagram = page.locator('.diagram img').first();
    const lightPicture = await diagram.getAttribute('src');
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(() => diagram.getAttribute('src')).not.toBe(lightPicture);
    // Nothing is drawn between this event and the pages.
    await page.evaluate(() => {
      addEventListener('beforeprint', () => {
        window.printed = document.querySelector('.diagram img').src;
      });
    });
    await page.pdf({ format: 'A4' });
    check(await page.evaluate(() => window.printed), 'the printed diagram').toBe(lightPicture);
    check(await page.locator('.prose details').getAttribute('open'), 'details after printing').toBeNull();

    await page.setViewportSize(PAPER);
    await page.emulateMedia({ media: 'print' });
    check(await cutOffText(page), 'cut off on paper').toEqual([]);
    await checkFormulas(page);
    const numbers = await page.locator('.eqn-num').all();
    const [first, second] = [await paintOf(numbers[0]), await paintOf(numbers[1])];
    const inkOf = ({ data }) => data.reduce((sum, level) => sum + 255 - level, 0);
    check(inkOf(second), 'the numbers (1) and (2)').not.toBe(inkOf(first));
    check((await cellsWith(page, '本番環境'))[0].room, 'room in ten columns').toBeGreaterThan(4);
    check(await page.getByText('折りたたまれた').evaluate((text) => text.checkVisibility()), 'details').toBe(true);
    check(await page.locator('.prose button:visible').count(), 'buttons').toBe(0);
    check((await diagram.boundingBox()).width).toBeLessThanOrEqual(PAPER.width);
    const text = await paintOf(page.locator('.prose p').first());
    check(text.at(text.width - 1, 0), 'paper').toBe(255);
    check(Math.min(...text.data), 'ink').toBeLessThan(80);
    expect(complaints).toEqual([]);
  });

  test('has a button that copies each piece of code, and covers none of it on a phone', async () => {
    const { page } = await openLongArticle({ viewport: PHONE, permissions: ['clipboard-read', 'clipboard-write'] });
    const buttons = await page.getByRole('button', { name: 'コードをコピー' }).all();
    const copied = [];
    for (const button of buttons) {
      await button.press('Enter');
      const block = button.locator('..');
      await block.getByRole('status').getByText('コピーしました').waitFor();
      copied.push(await page.evaluate(() => navigator.clipboard.readText()));
      const [{ y, height }, code] = [await button.boundingBox(), await block.locator('code').boundingBox()];
      expect(y + height).toBeLessThanOrEqual(code.y);
    }
    expect(copied).toEqual([CODE, 'function run() {\n  return 2;\n}', '--- a/x\n+++ b/x\n@@ -1 +1 @@\n-old\n+new']);

    await page.evaluate(() => delete Navigator.prototype.clipboard);
    await buttons[0].click();
    expect((await page.evaluate(() => `${getSelection()}`)).trimEnd()).toBe(CODE);

    const plain = await page.context().browser().newPage({ javaScriptEnabled: false, colorScheme: 'dark' });
    await plain.goto(page.url());
    expect(await plain.locator('.prose button').count()).toBe(0);
    for (const name of ['黒い線', '白い線']) expect(await inkContrast(plain, name), name).toBeGreaterThan(3);
  });

  test("enlarges a diagram in the editor's preview, beyond the pane", async () => {
    const { page, complaints } = await signedIn(await startBlog(), '/admin/articles/new', { viewport: DESKTOP });
    await bodyOf(page).fill('```mermaid\nflowchart LR\nA --> B\n```');
    await press(page, 'Enlarge diagram');
    expect(await page.getByRole('dialog').boundingBox()).toEqual({ x: 0, y: 0, ...DESKTOP });
    await press(page, 'Close');
    await expect.poll(() => page.locator('.diagram img').count()).toBe(1);
    expect(complaints).toEqual([]);
  });
});
