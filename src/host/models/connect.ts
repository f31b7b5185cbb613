import type { LanguageModel } from 'ai';
import { httpFetch } from '../../base/http/fetch.ts';
import { isObject } from '../../client/json.ts';
import type { ModelChoice } from './choice.ts';

/**
 * A server that cuts a text can halve an emoji. JSON.stringify writes such a half as an escape, which providers refuse,
 * in this request and in every later one of the conversation.
 */
function wellFormed(json: string): string {
  return json.replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (found) => (found === '\\\\' ? found : '\uFFFD'));
}

/** No redirect is followed, since the key and the conversation would go along. */
const fetchFromProvider: typeof fetch = (url, init) => {
  const body = typeof init?.body === 'string' ? wellFormed(init.body) : init?.body;
  return httpFetch(url, { ...init, body, redirect: 'manual' });
};

/** Always a provider's object: given only a model's name, the SDK would send the request to Vercel's gateway. */
export async function connect({ provider, id, baseUrl: baseURL, apiKey }: ModelChoice): Promise<LanguageModel> {
  const settings = { baseURL, apiKey, fetch: fetchFromProvider };
  if (provider === 'anthropic') return (await import('@ai-sdk/anthropic')).createAnthropic(settings)(id);
  if (provider === 'openai') return (await import('@ai-sdk/openai')).createOpenAI(settings)(id);
  if (provider === 'google') return (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings)(id);
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({ ...settings, name: provider, includeUsage: true })(id);
}

export function isFromOllama(chunk: unknown): boolean {
  return isObject(chunk) && chunk.system_fingerprint === 'fp_ollama';
}
