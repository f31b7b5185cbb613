import { expect, test } from 'vitest';
import { resultContent } from '../../src/host/content.ts';
import { smallPng } from '../support/blog.ts';
import { raw, textResult, workplace } from '../support/host.ts';

const resultOf = (echo) => workplace({ a: raw({ results: { echo } }) }).run(['--allow', '*'], [['a__echo']]);

test('half an emoji never reaches the provider, and a text that only spells one is kept', async () => {
  const { results } = await resultOf(textResult('😀 cut \ud83d, spelled \\ud83d'));
  expect(results()).toEqual(['😀 cut \uFFFD, spelled \\ud83d']);
});

test('an image goes to the provider as what it is, and what is no image does not go', async () => {
  const png = await smallPng();
  const { requests, results } = await resultOf({
    content: [
      { type: 'image', mimeType: 'image/jpeg', data: png.replace(/.{20}/g, '$&\n') },
      { type: 'image', mimeType: 'image/png', data: btoa('<html>Not found</html>') },
    ],
  });
  expect(requests[1].messages.at(-1).content.slice(1)).toEqual([
    { type: 'image_url', image_url: { url: `data:image/png;base64,${png}` } },
  ]);
  expect(results()[0]).toContain("can't be passed on");
});

test('a result that is nested without end is an error for the model, and the turn goes on', async () => {
  const { results, code } = await workplace({ a: raw({ tools: ['deep'] }) }).run(['--allow', '*'], [['a__deep']]);
  expect([code, results()[0]]).toEqual([0, expect.stringContaining('nested more than 64 deep')]);
});

test('an image that structuredContent repeats is not also sent as text', async () => {
  const image = { type: 'image', mimeType: 'image/png', data: await smallPng() };
  const textOf = (structuredContent) => resultContent({ content: [image], structuredContent }).text;
  expect(textOf({ content: [image] })).toMatch(/^\[image\/png, \d+ bytes\]$/);
  expect(textOf({ name: 'a.png', data: image.data })).toContain('{"name":"a.png","data":"[given as a block]"}');
});
