import { expect, test } from 'vitest';
import { raw, workplace } from '../support/host.ts';
import { serveOnLoopback } from '../support/http.ts';

async function headings(servers, ...flags) {
  const { code, stdout } = await workplace(servers).ringi(['doctor', ...flags]);
  expect(code).toBe(0);
  return stdout.match(/^\S.*/gm);
}

test.each([
  ['a server that answers', { a: raw() }, /^a: no error$/],
  ['a server that is switched off', { a: { ...raw(), disabled: true } }, /^a: not checked$/],
  ['no server', {}, /config\.json: not checked$/],
])('the doctor says "no error" only of what it checked: %s, and no model', async (_, servers, heading) => {
  expect(await headings(servers)).toEqual([expect.stringMatching(heading), 'model: not checked']);
});

test.each([
  ['lists it', 200, 'model: no error'],
  ['has no list of models', 404, 'model: not checked'],
])("the model's heading, if its server %s", async (_, status, heading) => {
  const { origin } = await serveOnLoopback((_, response) => response.writeHead(status).end('{"data":[{"id":"m"}]}'));
  expect(await headings({}, '--model', 'openai-compatible:m', '--base-url', origin)).toContain(heading);
});
