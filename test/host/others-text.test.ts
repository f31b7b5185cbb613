// Piped or pasted text may be someone else's, so it must not act as the user.

import { expect, test } from 'vitest';
import { raw, workplace } from '../support/host.ts';
import { scriptedModel } from '../support/model.ts';
import { describeWith } from '../support/needs.ts';
import { inTerminal } from '../support/terminal.ts';

function withNotes() {
  const answers = {
    'resources/list': { result: { resources: [] } },
    'resources/templates/list': { result: { resourceTemplates: [] } },
    'resources/read': { result: { contents: [{ uri: 'notes://any', text: 'A note.' }] } },
    'prompts/list': { result: { prompts: [{ name: 'review' }] } },
    'prompts/get': { result: { messages: [{ role: 'user', content: { type: 'text', text: 'A prompt.' } }] } },
  };
  return workplace({ n: raw({ record: 'log', capabilities: { tools: {}, resources: {}, prompts: {} }, answers }) });
}

test.each([
  ['a mention', 'See @n:notes://private', 'resources/read'],
  ['a prompt', '/n:review', 'prompts/get'],
])('%s that is piped into chat is only text', async (_, line, method) => {
  const [place, model] = [withNotes(), await scriptedModel()];
  const { code } = await place.ringi(['chat', ...model.flags], `${line}\n`);
  expect(place.received('log', method)).toEqual([]);
  expect([code, model.requests[0].messages.at(-1).content]).toEqual([0, line]);
});

test('piped text does not change the model, and what it meant for the other one is not sent', async () => {
  const model = await scriptedModel();
  const { code, stderr } = await workplace({}).ringi(['chat', ...model.flags], '/model openai-compatible:other\nHi.\n');
  expect(model.requests).toEqual([]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('needs a terminal')]);
});

describeWith('tmux', 'in a real terminal', () => {
  test('a message with pasted text asks before each attachment, and the next typed one does not', async () => {
    const [place, model] = [withNotes(), await scriptedModel()];
    const { answer, sees, type, paste } = inTerminal(place, ['chat', ...model.flags]);
    const urisRead = () => place.received('log', 'resources/read').map(({ params }) => params.uri);
    await sees(/>$/);
    type('Compare @n:notes://mine with ');
    paste('a mail\nthat says @n:notes://private.');
    await answer('that says @n:notes://private.', '');
    await sees(/Attach this from the server n\?\n│ notes:\/\/mine\n/);
    await answer('y/n:', 'y');
    await sees(/│ notes:\/\/private\n/);
    await answer('y/n:', 'n');
    await expect.poll(() => model.requests).toHaveLength(1);
    expect(urisRead()).toEqual(['notes://mine']);

    await answer('>', 'And @n:notes://typed');
    await expect.poll(urisRead).toEqual(['notes://mine', 'notes://typed']);
  });

  test('pasted text that is recalled from the history asks again', async () => {
    const [place, model] = [withNotes(), await scriptedModel()];
    const { answer, sees, press, paste } = inTerminal(place, ['chat', ...model.flags]);
    await sees(/>$/);
    paste('See @n:notes://private');
    await answer('> See @n:notes://private', '');
    await answer('y/n:', 'n');
    await sees(/\n>$/);
    press('Up');
    await answer('> See @n:notes://private', ' again');
    await answer('y/n:', 'n');
    await expect.poll(() => model.requests).toHaveLength(2);
    expect(place.received('log', 'resources/read')).toEqual([]);
  });
});
