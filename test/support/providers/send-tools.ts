import { expect } from 'vitest';
import { createModel } from '../../../src/host/models/model.ts';
import { adaptSchema } from '../../../src/host/models/tool-schema.ts';
import { anthropicModel } from './anthropic.ts';
import { geminiModel } from './gemini.ts';
import { ollamaModel } from './ollama.ts';
import { openaiModel } from './openai.ts';

export const STAND_INS = {
  anthropic: anthropicModel,
  openai: openaiModel,
  google: geminiModel,
  'openai-compatible': ollamaModel,
};
export const PROVIDERS = Object.keys(STAND_INS);

/** Sends tools through the SDK's real provider, to a stand-in that throws for what the service refuses. */
export async function senderFor(provider) {
  const standIn = await STAND_INS[provider]({ contextWindow: 10_000_000 });
  const model = await createModel(standIn.choice);
  return async (schemas) => {
    const tools = schemas.map(({ schema, note = '' }, index) => ({
      name: `t${index}`,
      description: `A.${note}`,
      schema,
    }));
    await model.reply({ messages: [{ role: 'user', content: 'Go.' }], tools, signal: new AbortController().signal });
    return standIn.requests.at(-1).tools;
  };
}

/** Each provider must take all of these tools, with all of their arguments. */
export async function sendToEveryProvider(tools) {
  const namesIn = (schema) => [Object.keys(schema.properties ?? {}), schema.required ?? []];
  for (const provider of PROVIDERS) {
    const all = tools.map((tool) => adaptSchema(tool.inputSchema, provider));
    expect(
      all.map(({ schema }) => namesIn(schema)),
      provider,
    ).toEqual(tools.map((tool) => namesIn(tool.inputSchema)));
    await (await senderFor(provider))(all);
  }
}
