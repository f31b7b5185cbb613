import { describe, expect, test } from 'vitest';
import { ERAS } from '../support/mcp.ts';
import { TRANSPORTS } from './start.ts';

describe.each(Object.keys(TRANSPORTS).flatMap((way) => ERAS.map((era) => [way, era])))('%s, %s era', (way, era) => {
  test('tools, resources and prompts are served from plain definitions', async () => {
    const { client, call } = await TRANSPORTS[way](era);
    expect(client.getProtocolEra()).toBe(era);
    expect(client.getInstructions()).toBe('Read before you write.');
    expect(await call('greet', { name: '世界' })).toEqual({ greeting: 'owner greets 世界' });

    expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual(['notes://index', 'notes://broken']);
    expect((await client.listResourceTemplates()).resourceTemplates[0].uriTemplate).toBe('notes://note/{id}');
    expect((await client.readResource({ uri: 'notes://index' })).contents[0].text).toBe("owner's notes");
    expect((await client.readResource({ uri: 'notes://note/%E6%97%A5' })).contents[0].text).toBe('note 日');

    expect((await client.listPrompts()).prompts[0].arguments).toEqual([
      { name: 'id', description: 'Which note.', required: true },
      { name: 'tone', required: false },
    ]);
    const { messages } = await client.getPrompt({ name: 'summarize', arguments: { id: '7' } });
    expect(messages[0].content.text).toBe('Summarize 7.');
  });

  test('bad input and refusals say what to change, and unknown names are JSON-RPC errors', async () => {
    const { client, refusal } = await TRANSPORTS[way](era);
    const text = await refusal('greet', { nmae: 'x' });
    expect(text).toContain('name: required, but missing');
    expect(text).toContain('"nmae"');
    expect(await refusal('refuse')).toBe('Pick another note.');
    await expect(client.callTool({ name: 'constructor' })).rejects.toMatchObject({ code: -32602 });
    await expect(client.readResource({ uri: 'notes://none' })).rejects.toMatchObject({ code: -32602 });
    await expect(client.getPrompt({ name: 'none' })).rejects.toMatchObject({ code: -32602 });
    await expect(client.getPrompt({ name: 'summarize' })).rejects.toThrow('id: required');
  });

  test('an unexpected error reaches the caller only as an id that is in the log', async () => {
    const { client, refusal, lines } = await TRANSPORTS[way](era);
    const fromResource = await client.readResource({ uri: 'notes://broken' }).catch(({ message }) => message);
    for (const text of [await refusal('crash'), fromResource]) {
      expect(text).not.toMatch(/select|srv/);
      const [, id] = /error id (\w+)/.exec(text);
      await expect.poll(() => lines.find((line) => line.includes(id))).toContain('/srv/notes.db');
    }
  });

  test('a read caller is shown only the reading tools', async () => {
    const { client } = await TRANSPORTS[way](era, 'read');
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(['greet', 'refuse', 'crash']);
  });
});

test("the caller's limit and scope hold on stdio too", async () => {
  const { client, call, refusal } = await TRANSPORTS.stdio('legacy', 'read', 2);
  expect(await refusal('save')).toContain('write scope');
  await call('greet', { name: 'one' });
  await call('greet', { name: 'two' });
  expect(await refusal('greet', { name: 'three' })).toMatch(/2 calls a minute. Try again in \d+ s/);
  await expect(client.readResource({ uri: 'notes://index' })).rejects.toThrow('2 calls a minute');
});
