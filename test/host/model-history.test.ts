import { describe, expect, test } from 'vitest';
import { anthropicModel } from '../support/providers/anthropic.ts';
import { talkTo, tool } from '../support/providers/conversation.ts';
import { geminiModel } from '../support/providers/gemini.ts';
import { ollamaModel } from '../support/providers/ollama.ts';
import { openaiModel } from '../support/providers/openai.ts';
import { refuseIf } from '../support/providers/scripted.ts';

const STAND_INS = {
  Claude: (...replies) => anthropicModel({}, ...replies),
  'an older Claude': (...replies) =>
    anthropicModel({ id: 'claude-sonnet-4-5', thinks: false, binds: false, knowsBinding: false }, ...replies),
  'Gemini 3': (...replies) => geminiModel({}, ...replies),
  'Gemini 2.5': (...replies) => geminiModel({ id: 'gemini-2.5-pro' }, ...replies),
  'GPT-5': (...replies) => openaiModel({}, ...replies),
  'GPT-5 mini': (...replies) => openaiModel({ id: 'gpt-5-mini' }, ...replies),
  Ollama: (...replies) => ollamaModel({}, ...replies),
};

const thinkingIn = ({ messages }) =>
  messages.flatMap(({ content }) => content).filter(({ type }) => type === 'thinking');
const call = (toolCallId, input = {}, toolName = 'look') => ({ type: 'tool-call', toolCallId, toolName, input });
const result = (toolCallId, value = 'Seen.', toolName = 'look') => ({
  type: 'tool-result',
  toolCallId,
  toolName,
  output: { type: 'text', value },
});

describe("Claude's thinking", () => {
  test.each([
    ['a tool is added', (chat) => chat.tools.push(tool('other')), 0],
    ["a tool's description changes", (chat) => Object.assign(chat.tools[0], { description: 'New.' }), 0],
    ['the system prompt changes', (chat) => Object.assign(chat, { system: 'It is tomorrow.' }), 0],
    ['the first message is summarized', (chat) => Object.assign(chat.messages[0], { content: 'Summary.' }), 0],
    ['a result is taken out', (chat) => Object.assign(chat.messages[2].content[0].output, { value: 'Gone.' }), 1],
    ['it is stored and opened again', (chat) => chat.resume(), 2],
  ])('when %s, what is still valid is kept, behind a proxy that knows no block_binding', async (_, change, kept) => {
    const claude = await anthropicModel({ knowsBinding: false }, [['look']], 'Seen.', [['look']]);
    const chat = await talkTo(claude);
    await chat.say('Look.');
    await change(chat);
    await chat.say('Again.');
    expect(claude.refusals).toEqual([]);
    expect(claude.requests.map((request) => thinkingIn(request).length)).toEqual([0, 1, kept, kept + 1]);
  });

  test('a conversation that was stored without origins goes on', async () => {
    const claude = await anthropicModel({}, [['look']]);
    const chat = await talkTo(claude);
    await chat.say('Look.');
    for (const message of chat.messages) delete message.providerOptions;
    chat.system = 'A newer Ringi.';
    await chat.say('Again.');
    expect([claude.refusals, thinkingIn(claude.requests.at(-1))]).toEqual([[], []]);
  });

  test('it is there again after a turn with another model', async () => {
    const [claude, gemini] = [await anthropicModel({}), await geminiModel({}, [['look']])];
    const chat = await talkTo(claude);
    for (const standIn of [claude, gemini, claude, claude]) await chat.say('Go.', standIn);
    expect([claude.refusals, claude.requests.map((request) => thinkingIn(request).length)]).toEqual([[], [0, 1, 2]]);
  });

  test('a proxy that changes the prompt costs one refused request, not the conversation', async () => {
    let day = 'Monday';
    const claude = await anthropicModel({ check: (body) => body.system.push({ type: 'text', text: day }) });
    const chat = await talkTo(claude);
    await chat.say('One.');
    day = 'Tuesday';
    for (const text of ['Two.', 'Three.']) await chat.say(text);
    expect(claude.refusals).toEqual([expect.stringContaining('bound to a different conversation')]);
    expect(thinkingIn(claude.requests.at(-1))).toHaveLength(1);
  });

  test('a server that wants all thinking back gets it', async () => {
    const check = (body) =>
      refuseIf(
        thinkingIn(body).length < body.messages.filter(({ role }) => role === 'assistant').length,
        'The `content[].thinking` in the thinking mode must be passed back to the API.',
      );
    const deepseek = await anthropicModel({ id: 'deepseek-v4', binds: false, check }, [['look']]);
    const chat = await talkTo(deepseek);
    for (const text of ['One.', 'Two.', 'Three.']) {
      await chat.say(text);
      chat.tools.push(tool(`tool_${chat.tools.length}`));
    }
    expect(deepseek.refusals).toHaveLength(1);
  });
});

describe("Anthropic's cache", () => {
  const long = (word) => `${word} `.repeat(1500);

  test('each request reads all of the one before, also after many calls at once', async () => {
    const claude = await anthropicModel({}, Array(30).fill(['look']));
    const chat = await talkTo(claude);
    const replies = [...(await chat.say(long('word'))), ...(await chat.say('More.'))];
    const [first, second, third] = claude.usages.map(({ input }) => input);
    expect(replies.map(({ usage }) => usage)).toEqual([
      { input: first, output: 7 },
      { input: second, output: 7, cached: first },
      { input: third, output: 7, cached: second },
    ]);
  });

  test('the tools outlast a new system prompt, and both outlast new messages', async () => {
    const claude = await anthropicModel({});
    const chat = Object.assign(await talkTo(claude), { tools: [tool('look', long('tool'))], system: long('rule') });
    await chat.say('One.');
    chat.messages = [];
    await chat.say('Two.');
    chat.system = 'Short.';
    await chat.say('Three.');
    const [, both, tools] = claude.usages.map(({ cached }) => cached);
    expect(tools).toBeGreaterThan(2000);
    expect(both).toBeGreaterThan(tools + 2000);
  });
});

describe('one conversation, many models', () => {
  test('each takes what every model wrote, in the middle of a turn too', async () => {
    const chat = await talkTo();
    const standIns = [];
    for (const [name, start] of Object.entries(STAND_INS)) {
      const standIn = await start([['look', { at: '画面' }], ['look']], 'Seen.');
      standIns.push([name, standIn]);
      await chat.say('Look.', standIn);
    }
    for (const [name, standIn] of standIns) {
      chat.messages.pop();
      await chat.say(undefined, standIn);
      expect([standIn.refusals, standIn.results()], name).toEqual([[], Array(14).fill('Seen.')]);
    }
  });

  test.each([
    ['Gemini 3', 'dGhvdWdodCBvZiBnZW1pbmktMy1wcm8='],
    ['GPT-5', 'cmVhc29uaW5nIG9mIGdwdC01'],
    ['Ollama', 'Let me see.'],
  ])('%s gets its own reasoning back', async (name, reasoning) => {
    const standIn = await STAND_INS[name]([['look']]);
    await (await talkTo(standIn)).say('Look.');
    expect(JSON.stringify(standIn.requests[1])).toContain(reasoning);
  });

  test.each(Object.keys(STAND_INS))('%s takes what odd models and cancelled turns leave behind', async (name) => {
    const standIn = await STAND_INS[name]('');
    const chat = await talkTo(standIn);
    const ids = ['functions.look:0', 'x'.repeat(100), '', 'call_0', 'call_0'];
    chat.messages = [
      { role: 'user', content: 'Never answered.' },
      { role: 'user', content: ' ' },
      { role: 'assistant', content: [{ type: 'text', text: '\n\n' }, ...ids.map((id) => call(id))] },
      { role: 'tool', content: ids.map((id, index) => result(id, String(index))) },
      { role: 'assistant', content: [call('call_0', [1], 'a.b c'), call('call_1', 'not JSON', '')] },
      { role: 'tool', content: [result('call_0', '\n', 'a.b c'), result('call_1', 'No.', '')] },
      { role: 'user', content: 'After a cancelled turn.' },
      { role: 'assistant', content: [{ type: 'reasoning', text: 'Cut short.' }] },
      { role: 'user', content: 'Well?' },
      { role: 'assistant', content: '' },
    ];
    await chat.say('This gets an empty answer.');
    await chat.say('Go on.');
    expect([standIn.refusals, standIn.results()]).toEqual([[], ['0', '1', '2', '3', '4', '(empty)', 'No.']]);
  });

  test('Mistral gets ids of nine characters, and turns that alternate once it has asked', async () => {
    function check({ messages }) {
      for (const [index, { role, tool_call_id: id }] of messages.entries()) {
        refuseIf(id && !/^[a-zA-Z0-9]{9}$/.test(id), 'Tool call id must be a-z, A-Z, 0-9, with a length of 9.');
        refuseIf(role === 'user' && messages[index - 1].role === 'tool', "Unexpected role 'user' after role 'tool'");
        refuseIf(role === 'user' && messages[index - 1].role === 'user', 'Conversation roles must alternate');
      }
    }
    const mistral = await ollamaModel({ id: 'mistral', check });
    const chat = await talkTo(await anthropicModel({}, [['look']]));
    await chat.say('Look.');
    chat.messages.splice(-1, 1, { role: 'user', content: 'Cancelled.' });
    for (const text of ['One.', 'Two.']) await chat.say(text, mistral);
    expect(mistral.refusals).toEqual(["Unexpected role 'user' after role 'tool'"]);
  });

  test("a server that wants reasoning with every call takes another model's calls", async () => {
    const check = ({ messages }) =>
      refuseIf(
        messages.some((message) => message.tool_calls && !message.reasoning_content),
        'The `reasoning_content` in the thinking mode must be passed back to the API.',
      );
    const deepseek = await ollamaModel({ id: 'deepseek-v4', check });
    const chat = await talkTo(await openaiModel({}, [['look']]));
    await chat.say('Look.');
    for (const text of ['One.', 'Two.']) await chat.say(text, deepseek);
    expect(deepseek.refusals).toHaveLength(1);
  });

  test('an error that no change avoids is reported after one more try', async () => {
    const check = ({ messages }) => refuseIf(messages.length > 1, 'Invalid `signature` in `thinking` block');
    const claude = await anthropicModel({ check });
    const chat = await talkTo(claude);
    await chat.say('One.');
    await expect(chat.say('Two.')).rejects.toThrow('refused the request (HTTP 400): Invalid `signature`');
    expect(claude.refusals).toHaveLength(2);
  });
});
