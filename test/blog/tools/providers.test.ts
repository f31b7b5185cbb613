import { expect, test } from 'vitest';
import { startBlog } from '../../support/blog.ts';
import { sendToEveryProvider } from '../../support/providers/send-tools.ts';

test("every model provider takes every one of the blog's tools from the host", async () => {
  const { tools } = await (await startBlog()).client.listTools();
  expect(tools.length).toBeGreaterThan(10);
  await sendToEveryProvider(tools);
});
