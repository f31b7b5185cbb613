import type { LanguageModel } from 'ai';
import { httpFetch } from '../../base/http/fetch.ts';
import { isObject } from '../../client/json.ts';
import type { ModelChoice } from './choice.ts';

/**
 * A server that cuts a text can halve an emoji. JSON.stringify writes such a half as an escape, which providers refuse,
 * in this request and in every later one of the conversation.
 */
const fetchWellFormed: typeof fetch = (url, init) => {
  if (typeof init?.body !== 'string') return httpFetch(url, init);
  const body = init.body.replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (found) => (found === '\\\\' ? found : '\uFFFD'));
  return httpFetch(url, { ...init, body });
};

/** Always a provider's object: given only a model's name, the SDK would send the request to Vercel's gateway. */
export async function connect({ provider, id, baseUrl: baseURL, apiKey }: ModelChoice): Promise<LanguageModel> {
  const settings = { baseURL, apiKey, fetch: fetchWellFormed };
  if (provider === 'anthropic') return (await import('@ai-sdk/anthropic')).createAnthropic(settings)(id);
  if (provider === 'openai') return (await import('@ai-sdk/openai')).createOpenAI(settings)(id);
  if (provider === 'google') return (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings)(id);
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({ ...settings, name: provider, includeUsage: true })(id);
}

export function isFromOllama(chunk: unknown): boolean {
  return isObject(chunk) && chunk.system_fingerprint === 'fp_ollama';
}
