import { expect, test } from 'vitest';
import { ringiServe } from '../support/command.ts';

test('the first page is served without loading the Markdown renderer', async () => {
  const NODE_OPTIONS = `--import ${new URL('../support/list-modules.mjs', import.meta.url)}`;
  const { origin, output } = await ringiServe([], { env: { NODE_OPTIONS } });
  expect((await fetch(origin)).status).toBe(200);
  expect(output.stderr).toContain('/@photostructure/sqlite/');
  expect(output.stderr).not.toContain('/katex/');
});
