import { expect } from 'vitest';
import { picture } from './blog.ts';
import { submitCredentials } from './browser.ts';
import { connectOverHttp } from './mcp.ts';

const imageFile = async () => ({
  name: '構成図.png',
  mimeType: 'image/png',
  buffer: await picture(64, 32).png().toBuffer(),
});
const drawnWidth = (page) =>
  page.locator('.prose img').evaluate((image) => image.decode().then(() => image.naturalWidth));

/** From the setup link of a new blog to a reader on its first article. Gives the admin's page and the app's `call`. */
export async function doMainJob({ link, origin }, newPage) {
  const owner = await newPage();
  await owner.goto(link);
  await submitCredentials(owner, 'Create admin');

  await owner.getByRole('button', { name: 'Create token' }).click();
  const line = await owner.getByText('claude mcp add').textContent();
  const pasted = /^claude mcp add --transport http --scope user ringi (\S+) --header "Authorization: Bearer (\S+)"$/;
  const [, endpoint, token] = pasted.exec(line);
  expect(endpoint).toBe(`${origin}/api/mcp`);

  const { call } = await connectOverHttp(endpoint, token);
  expect((await call('get_markdown_guide')).guide).toContain('upload_image');
  const { upload_url, markdown } = await call('upload_image', { alt: '構成図' });
  const uploader = await newPage();
  await uploader.goto(upload_url);
  await uploader.getByLabel('Image').setInputFiles(await imageFile());
  await uploader.getByRole('button', { name: 'Upload' }).click();
  await uploader.getByRole('heading', { name: 'Uploaded' }).waitFor();
  const body = `## 概要\n\nトークンで認正します。\n\n${markdown}\n\n| a |\n| -: |\n| 1 |\n\n\`\`\`ts\nconst a = 1;\n\`\`\`\n`;
  const { id, url } = await call('create_article', { title: '認証の仕組み', body, topics: ['設計'] });
  await call('update_article', { id, base_revision: 1, edits: [{ old_text: '認正', new_text: '認証' }] });
  const { review_url, approval_id } = await call('publish_article', { id, revision: 2 });
  const decision = call('get_approval', { approval_id, wait_seconds: 50 });

  const reviewer = await newPage();
  await reviewer.goto(review_url);
  await submitCredentials(reviewer, 'Sign in');
  await reviewer.waitForURL(review_url);
  const previewed = await reviewer.locator('.prose').innerHTML();
  expect(previewed).toContain('トークンで認証します。');
  expect(await drawnWidth(reviewer)).toBe(64);

  const reader = await newPage();
  expect((await reader.goto(url)).status()).toBe(404);
  await reviewer.getByRole('button', { name: 'Approve' }).click();
  expect((await decision).state).toBe('approved');
  await reader.goto(origin);
  await reader.getByRole('link', { name: '認証の仕組み' }).click();
  expect(await reader.locator('.prose').innerHTML()).toBe(previewed);
  expect(await drawnWidth(reader)).toBe(64);
  return { owner, call };
}
