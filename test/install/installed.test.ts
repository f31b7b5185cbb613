import { readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { EMAIL, PASSWORD } from '../support/blog.ts';
import { ringi, ringiServe, startNode } from '../support/command.ts';
import { folderWith, post } from '../support/files.ts';
import { visitor } from '../support/http.ts';
import { doMainJob } from '../support/main-job.ts';
import { postMessage } from '../support/mcp.ts';
import { scriptedModel } from '../support/model.ts';
import { describeWith, scratchFolder } from '../support/needs.ts';
import { oauthApp } from '../support/oauth.ts';
import { follow, launchWithPuppeteer } from '../support/puppeteer.ts';
import { GIT_URL, npm } from './npm.ts';

async function fromTarball() {
  const project = folderWith({ 'package.json': '{}' });
  await npm(['install', inject('tarball')], project);
  return join(project, 'node_modules/.bin/ringi');
}

async function fromGit() {
  const prefix = scratchFolder();
  await npm(['install', '--global', '--install-links', '--allow-git=root', '--prefix', prefix, GIT_URL]);
  return join(prefix, 'bin/ringi');
}

const RICH_BODY = [
  '$$\nx^2\n$$',
  '```mermaid\nflowchart LR\n  a --> b\n```',
  '```ts\nconst a = 1;\n```',
  `ghp_${'a'.repeat(36)}`,
].join('\n\n');

const styleOf = (page, selector, name) =>
  page.$eval(selector, (element, name) => getComputedStyle(element)[name], name);
const loadedFonts = (page) =>
  page.evaluate(() => [...document.fonts].filter(({ status }) => status === 'loaded').map(({ family }) => family));

async function expectRichArticle(page) {
  expect(await styleOf(page, 'body', 'display')).toBe('flex');
  expect(await styleOf(page, '.code-keyword', 'color')).not.toBe(
    await styleOf(page, 'pre:has(.code-keyword)', 'color'),
  );
  await expect.poll(() => loadedFonts(page)).toContain('KaTeX_Math');
  await expect.poll(() => page.$eval('.diagram img', (image) => image.naturalHeight)).toBeGreaterThan(20);
}

async function expectTitleOnCard(url) {
  const card = Buffer.from(await (await fetch(`${url}/card.png`)).arrayBuffer());
  const middle = await sharp(card)
    .extract({ left: 0, top: 200, width: 1200, height: 130 })
    .greyscale()
    .raw()
    .toBuffer();
  expect(middle.filter((brightness) => brightness < 64).length).toBeGreaterThan(1000);
}

describe.each([
  ['the tarball, into a project', fromTarball],
  ['a git URL, globally', fromGit],
])('installed from %s', (_, install) => {
  let installed = '';
  beforeAll(async () => {
    installed = await install();
  });

  function commandIn(cwd) {
    return async (...args) => {
      const { code, stdout, stderr } = await ringi(args, { installed, cwd });
      expect(code, stderr).toBe(0);
      return stdout;
    };
  }

  describeWith('chromium', 'in Chromium', () => {
    test('it does the main job, with its styles, fonts, diagrams, cards and editor', async () => {
      const { newPage, complaints } = await launchWithPuppeteer('chromium');
      const server = await ringiServe([], { installed });
      const { owner, call } = await doMainJob(server, newPage);

      const { id, url } = await call('create_article', { title: '数式と図', body: RICH_BODY });
      await owner.goto((await call('publish_article', { id, revision: 1 })).review_url);
      const concerns = await owner.$$eval('.concern', (all) => all.map(({ textContent }) => textContent));
      expect(concerns.find((text) => text.includes('Looks like a credential'))).toContain('github');
      await follow(owner, 'button', 'Approve');
      await expect.poll(async () => (await fetch(url)).status).toBe(200);

      const reader = await newPage();
      await reader.goto(url);
      await expectRichArticle(reader);
      await expectTitleOnCard(url);

      await owner.goto(`${server.origin}/admin/articles/new`);
      await owner.locator('.cm-content').click();
      await owner.keyboard.type('**bold**');
      await owner.waitForSelector('.live-preview strong');
      expect(complaints).toEqual([]);
    });
  });

  test('an app connects with OAuth', async () => {
    const cwd = scratchFolder();
    const { origin } = await ringiServe([], { installed, cwd });
    await ringi(['admin', 'add', EMAIL, '--name', 'Editor', '--password-stdin'], { installed, cwd, input: PASSWORD });
    const admin = visitor(origin);
    await admin.post('/admin/sign-in', { email: EMAIL, password: PASSWORD });
    const app = await oauthApp({ origin, publicOrigin: origin, signIn: () => admin });
    const { access_token } = await app.refresh(await app.connect());
    expect((await postMessage(`${origin}/api/mcp`, access_token)).status).toBe(200);
    expect((await app.exchange({ code: 'wrong' })).error).toBe('invalid_grant');
  });

  test('it imports, backs up, restores and exports', async () => {
    const run = commandIn(folderWith({ 'posts/a.md': post('published: true') }));
    await run('import', 'posts');
    await run('backup', 'saved');
    await run('restore', 'saved', '--data', 'restored');
    expect(await run('export', 'out', '--data', 'restored')).toContain('Wrote 1 article and');
  });

  test('its host lists the tools of its file server, and lets a model call one', async () => {
    const run = commandIn(folderWith({ 'logs/app.log': 'The disk is full.' }));
    await run('add', 'logs', '--', installed, 'files', 'logs');
    expect(await run('tools')).toContain('read_file');
    const model = await scriptedModel([['logs__read_file', { path: 'app.log' }]], ([log]) => JSON.parse(log).text);
    expect(await run('run', 'Go.', '--allow', 'logs/*', ...model.flags)).toContain('The disk is full.');
  });

  test('it comes with the list of what is bundled', () => {
    const { components } = JSON.parse(readFileSync(join(realpathSync(installed), '../../ringi.cdx.json'), 'utf8'));
    expect(components.map(({ name }) => name)).toContain('hono');
  });

  test('every lazily loaded bundle loads, with no dev dependency in reach', async () => {
    const main = realpathSync(installed);
    expect(() => createRequire(main).resolve('esbuild')).toThrow('Cannot find module');
    const script = `
      const names = (await import('node:fs')).readdirSync('.');
      for (const name of names) await import('./' + name);
      console.log(names.length);`;
    const cwd = join(main, '../../chunks');
    const { stdout, stderr } = await startNode(['--input-type=module', '--eval', script], { cwd }).finished;
    expect(Number(stdout), stderr).toBeGreaterThan(0);
  });
});
