import { randomBytes } from 'node:crypto';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import { contentOf } from '../../src/host/content.ts';
import { scaleImage } from '../../src/host/models/images/scale.ts';
import { userMessage } from '../../src/host/models/messages.ts';
import { anthropicModel } from '../support/providers/anthropic.ts';
import { talkTo } from '../support/providers/conversation.ts';
import { geminiModel } from '../support/providers/gemini.ts';
import { ollamaModel } from '../support/providers/ollama.ts';
import { openaiModel } from '../support/providers/openai.ts';
import { imageSize, refuseIf } from '../support/providers/scripted.ts';

vi.mock('../../src/host/models/images/scale.ts', { spy: true });

const blank = (width, height, background = 'white') => sharp({ create: { width, height, channels: 3, background } });
const noise = (width, height) => sharp(randomBytes(width * height * 3), { raw: { width, height, channels: 3 } });
const resultWith = (...files) => contentOf(files.map((bytes) => ({ type: 'image', data: bytes.toString('base64') })));

/** In any provider's format. */
const imagesIn = (request) => JSON.stringify(request).match(/(?<=[",])(iVBOR|\/9j\/|R0lG|UklG)[^"]+/g) ?? [];
const sizesIn = (request) =>
  Promise.all(imagesIn(request).map((data) => imageSize(data).then(({ width, height }) => `${width}x${height}`)));

/** Shows the images as a tool's result, and returns the request that has them. */
async function show(standIn, ...files) {
  standIn.add([['look']]);
  const chat = Object.assign(await talkTo(standIn), { result: resultWith(...files) });
  await chat.say('Look.');
  return { chat, request: standIn.requests.at(-1) };
}

test('a 1280×8600 screenshot goes whole and in pieces at full size, scaled once, and stays cached', async () => {
  const footer = { input: await blank(1280, 10, 'black').png().toBuffer(), top: 8590, left: 0 };
  const page = await blank(1280, 8600).composite([footer]).png().toBuffer();
  const claude = await anthropicModel();
  scaleImage.mockClear();
  const { chat, request } = await show(claude, page);
  expect(await sizesIn(request)).toEqual(['298x2000', ...Array(7).fill('1280x1200'), '1280x480']);
  const end = await sharp(Buffer.from(imagesIn(request).at(-1), 'base64'))
    .greyscale()
    .raw()
    .toBuffer();
  expect([end.at(-1280 * 11), end.at(-1280 * 10)]).toEqual([255, 0]);

  await chat.say('And?');
  expect(scaleImage).toHaveBeenCalledTimes(1);
  chat.resume();
  await chat.say('And now?');
  expect(claude.usages.slice(2).map(({ cached }) => cached)).toEqual(
    claude.usages.slice(1, 3).map(({ input }) => input),
  );

  const ollama = await ollamaModel();
  await chat.say('And you?', ollama);
  expect([claude.refusals, await sizesIn(ollama.requests[0])]).toEqual([[], ['298x2000']]);
});

test.each([
  ['Anthropic', anthropicModel],
  ['Gemini 3', geminiModel],
  ['Gemini 2.5', () => geminiModel({ id: 'gemini-2.5-pro' })],
  ['OpenAI', openaiModel],
  ['Ollama', ollamaModel],
])('%s gets a GIF, a WebP, a wide and a turned image, and a note for a damaged one', async (_, start) => {
  const whole = await noise(50, 50).png().toBuffer();
  const standIn = await start();
  const { request } = await show(
    standIn,
    await blank(10, 20).gif().toBuffer(),
    await blank(30, 40).webp().toBuffer(),
    whole.subarray(0, whole.length / 2),
    await blank(9000, 2).png().toBuffer(),
    await blank(50, 60).jpeg().withMetadata({ orientation: 6 }).toBuffer(),
  );
  expect([standIn.refusals, await sizesIn(request)]).toEqual([[], ['10x20', '30x40', '2000x1', '60x50']]);
  expect(standIn.results()).toEqual([expect.stringContaining('is damaged')]);
});

test('an image of over 5 MB is made smaller, and old ones make room within the size of a request', async () => {
  const gemini = await geminiModel();
  const { chat, request } = await show(gemini, await noise(1400, 1400).png({ compressionLevel: 0 }).toBuffer());
  expect(await sizesIn(request)).toEqual(['1400x1400']);
  const [smaller] = imagesIn(request);
  for (let count = 0; count * smaller.length < 21 * 2 ** 20; count++)
    chat.messages.push(userMessage({ text: 'Again.', images: [{ data: smaller, mediaType: 'image/jpeg' }] }));
  await chat.say(undefined);
  expect([gemini.refusals, gemini.results()]).toEqual([[], [expect.stringContaining('room for only so many')]]);
  expect(gemini.requests.at(-1).contents.at(-1).parts.at(-1)).toHaveProperty('inlineData');
});

test('the pieces of a tall image that compresses badly are small enough to go together', async () => {
  const pieces = await scaleImage(
    (await noise(400, 2100).png({ compressionLevel: 0 }).toBuffer()).toString('base64'),
    true,
  );
  expect(pieces.map(({ data }) => data.length < 2 ** 20 * 0.7)).toEqual([true, true, true]);
});

test('with over 20 images none is over 2,000 pixels, and past 100 the oldest go, many at a time', async () => {
  const claude = await anthropicModel();
  const chat = await talkTo(claude);
  const files = [await blank(2400, 10).png().toBuffer(), ...Array(9).fill(await blank(4, 4).png().toBuffer())];
  for (let turn = 0; turn < 12; turn++) await chat.say(userMessage(resultWith(...files)).content);
  expect(claude.refusals).toEqual([]);
  expect(claude.requests.slice(-3).map((request) => imagesIn(request).length)).toEqual([100, 50, 60]);
});

test('a model that reads no images gets the text, and the user is told once', async () => {
  const check = (body) => refuseIf(imagesIn(body).length, 'No endpoints found that support image input', 404);
  const textOnly = await ollamaModel({ check });
  const { chat } = await show(await anthropicModel(), await blank(4, 4).png().toBuffer());
  const replies = [...(await chat.say('One.', textOnly)), ...(await chat.say('Two.', textOnly))];
  expect(replies.map(({ warning }) => warning?.message)).toEqual([
    expect.stringContaining('did not take the images'),
    undefined,
  ]);
  expect([textOnly.refusals.length, textOnly.results()]).toEqual([1, [expect.stringContaining('left out')]]);
});

test('an error that only mentions an image costs no image', async () => {
  const check = ({ tools }) => refuseIf(tools.length > 1, 'Invalid schema for the tool make_image');
  const claude = await anthropicModel({ check });
  const { chat } = await show(claude, await blank(4, 4).png().toBuffer());
  chat.tools.push({ ...chat.tools[0], name: 'make_image' });
  await expect(chat.say('One.')).rejects.toThrow('Invalid schema');
  chat.tools.pop();
  await chat.say('Two.');
  expect(imagesIn(claude.requests.at(-1))).toHaveLength(1);
});
