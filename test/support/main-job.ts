import { join } from 'node:path';
import { expect } from 'vitest';
import { EMAIL, PASSWORD, picture } from './blog.ts';
import { connectOverHttp } from './mcp.ts';
import { scratchFolder } from './needs.ts';
import { fieldIn, follow, textAt } from './puppeteer.ts';

async function submitCredentials(page, button) {
  await fieldIn(page, 'Email').fill(EMAIL);
  await fieldIn(page, 'Password').fill(PASSWORD);
  await follow(page, 'button', button);
}

async function uploadImage(page) {
  const file = join(scratchFolder(), '構成図.png');
  await picture(64, 32).toFile(file);
  const field = await fieldIn(page, 'Image').waitHandle();
  await field.uploadFile(file);
  await follow(page, 'button', 'Upload');
  expect(await textAt(page, 'h1')).toBe('Uploaded');
}

const proseOf = (page) => page.$eval('.prose', (prose) => prose.innerHTML);
const drawnWidth = (page) => page.$eval('.prose img', (image) => image.decode().then(() => image.naturalWidth));

/** From the setup link of a new blog to a reader on its first article. Gives the admin's page and the app's `call`. */
export async function doMainJob({ link, origin }, newPage) {
  const owner = await newPage();
  await owner.goto(link);
  await submitCredentials(owner, 'Create admin');

  await follow(owner, 'button', 'Create token');
  const line = await textAt(owner, '::-p-text(claude mcp add)');
  const pasted = /^claude mcp add --transport http --scope user ringi (\S+) --header "Authorization: Bearer (\S+)"$/;
  const [, endpoint, token] = pasted.exec(line);
  expect(endpoint).toBe(`${origin}/api/mcp`);

  const { call } = await connectOverHttp(endpoint, token);
  expect((await call('get_markdown_guide')).guide).toContain('upload_image');
  const { upload_url, markdown } = await call('upload_image', { alt: '構成図' });
  const uploader = await newPage();
  await uploader.goto(upload_url);
  await uploadImage(uploader);
  const body = `## 概要\n\nトークンで認正します。\n\n${markdown}\n\n| a |\n| -: |\n| 1 |\n\n\`\`\`ts\nconst a = 1;\n\`\`\`\n`;
  const { id, url } = await call('create_article', { title: '認証の仕組み', body, topics: ['設計'] });
  await call('update_article', { id, base_revision: 1, edits: [{ old_text: '認正', new_text: '認証' }] });
  const { review_url, approval_id } = await call('publish_article', { id, revision: 2 });
  const decision = call('get_approval', { approval_id, wait_seconds: 50 });

  const reviewer = await newPage();
  await reviewer.goto(review_url);
  await submitCredentials(reviewer, 'Sign in');
  expect(reviewer.url()).toBe(review_url);
  const previewed = await proseOf(reviewer);
  expect(previewed).toContain('トークンで認証します。');
  expect(await drawnWidth(reviewer)).toBe(64);

  const reader = await newPage();
  expect((await reader.goto(url)).status()).toBe(404);
  await follow(reviewer, 'button', 'Approve');
  expect((await decision).state).toBe('approved');
  await reader.goto(origin);
  await follow(reader, 'a', '認証の仕組み');
  expect(await proseOf(reader)).toBe(previewed);
  expect(await drawnWidth(reader)).toBe(64);
  return { owner, call };
}
