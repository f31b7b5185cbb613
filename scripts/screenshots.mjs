// Makes the pictures in docs/images from `ringi demo`. It needs Chromium, and a Japanese font such as Noto Sans CJK.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import sharp from 'sharp';
import { ENGLISH } from '../src/cli/demo/english.ts';
import { JAPANESE } from '../src/cli/demo/japanese.ts';
import { findChromium } from '../test/support/programs.ts';

const env = { PATH: process.env.PATH };

async function linkOf(demo) {
  for await (const line of createInterface(demo.stdout)) if (line.startsWith('http')) return line;
  throw new Error('The demo did not start');
}

async function withDemo(browser, { site: { language, timeZone } }, takePictures) {
  const args = ['dist/cli/main.js', 'demo', '--no-open', '--language', language];
  const demo = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(demo, 'exit');
  try {
    const link = await linkOf(demo);
    const viewport = { width: 1100, height: 750 };
    const page = await browser.newPage({
      baseURL: link,
      locale: language,
      timezoneId: timeZone,
      viewport,
      deviceScaleFactor: 1.5,
    });
    await page.goto(link);
    await takePictures(page);
    await page.close();
  } finally {
    demo.kill();
    await ended;
  }
}

/** Without the demo's bar, which a real blog lacks. `from` is scrolled to the top. */
async function save(page, name, from) {
  await page.waitForLoadState('networkidle');
  await page.evaluate(() => document.querySelector('[data-demo]')?.remove());
  await from?.evaluate((element) => window.scrollBy(0, element.getBoundingClientRect().top - 24));
  await sharp(await page.screenshot())
    .png({ palette: true, dither: 0 })
    .toFile(`docs/images/${name}.png`);
}

async function openRequest(page, { article }) {
  await page.goto('/admin/approvals');
  await page.getByRole('link', { name: article.title }).click();
}

const browser = await chromium.launch({
  executablePath: findChromium(),
  env,
  args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});
try {
  await withDemo(browser, ENGLISH, async (page) => {
    await save(page, 'inbox');
    await openRequest(page, ENGLISH.proposed);
    await save(page, 'request');
    await openRequest(page, ENGLISH.reviewed);
    await save(page, 'changes', page.getByRole('heading', { name: /^Changes/ }));
    await page.goto('/admin/articles/new');
    await page.getByLabel('Title').fill(ENGLISH.reviewed.article.title);
    await page.locator('.cm-content').fill(ENGLISH.reviewed.article.body.trim());
    await page.keyboard.press('Control+Home');
    await page.getByRole('heading', { name: 'Build it concurrently' }).waitFor();
    await save(page, 'editor');
    await page.goto(`/articles/${ENGLISH.tampered.article.slug}`);
    await save(page, 'article');
  });
  await withDemo(browser, JAPANESE, async (page) => {
    await openRequest(page, JAPANESE.proposed);
    await save(page, 'request.ja');
  });
} finally {
  await browser.close();
}
