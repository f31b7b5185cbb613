import { toolResult } from '../../../src/host/models/messages.ts';
import { createModel } from '../../../src/host/models/model.ts';

export const { signal } = new AbortController();

export const tool = (name, description = 'Looks.') => ({
  name,
  description,
  schema: { type: 'object', properties: {} },
});

/** A conversation with stand-ins in this process, with no servers and no compaction. Each call's result is `result`. */
export async function talkTo(first) {
  const models = new Map();
  async function modelOf(standIn) {
    if (!models.has(standIn)) models.set(standIn, await createModel(standIn.choice));
    return models.get(standIn);
  }
  const chat = {
    system: 'Be brief.',
    tools: [tool('look')],
    messages: [],
    result: { text: 'Seen.', images: [] },
    contextWindow: async (tokens) => (await modelOf(first)).contextWindow(signal, tokens),
    /** Returns the replies, up to one without a call. */
    async say(content, standIn = first) {
      if (content) chat.messages.push({ role: 'user', content });
      const { system, tools, messages } = chat;
      const reply = await (await modelOf(standIn)).reply({ system, tools, messages, signal });
      if (reply.message) messages.push(reply.message);
      if (!reply.calls.length) return [reply];
      messages.push({ role: 'tool', content: reply.calls.map((call) => toolResult(call, chat.result, false)) });
      return [reply, ...(await chat.say(undefined, standIn))];
    },
    /** As another process would have it. */
    resume() {
      chat.messages = JSON.parse(JSON.stringify(chat.messages));
      models.clear();
    },
  };
  return chat;
}
