import { httpFetch } from '../../../base/http/fetch.ts';
import { isObject, type JsonObject, parseJson } from '../../../client/json.ts';
import { isContextWindow, type ModelChoice } from '../choice.ts';

const TIMEOUT_MS = 3000;
/** As Anthropic, Gemini, vLLM, OpenRouter and Ollama, Groq, Mistral and llama.cpp call it. */
const WINDOW_FIELDS = [
  'max_input_tokens',
  'inputTokenLimit',
  'max_model_len',
  'context_length',
  'context_window',
  'max_context_length',
  'n_ctx',
];

function headersOf({ provider, apiKey }: ModelChoice): Record<string, string> {
  if (!apiKey) return {};
  if (provider === 'anthropic') return { 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' };
  return provider === 'google' ? { 'x-goog-api-key': apiKey } : { authorization: `Bearer ${apiKey}` };
}

/** `path` is relative to the provider's address. No redirect is followed, since the key would go along. */
export async function getFromProvider(
  choice: ModelChoice,
  path: string,
  signal: AbortSignal,
): Promise<{ status: number; body: unknown }> {
  const url = new URL(path, `${choice.baseUrl}/`);
  const response = await httpFetch(url, { headers: headersOf(choice), redirect: 'manual', signal });
  return { status: response.status, body: parseJson(await response.text()) };
}

async function getOrEmpty(choice: ModelChoice, path: string, signal: AbortSignal): Promise<JsonObject> {
  const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
  const answer = await getFromProvider(choice, path, limited).catch(() => undefined);
  return answer?.status === 200 && isObject(answer.body) ? answer.body : {};
}

/** A model's entry in a server's list. Ollama lists a model that has no tag as `:latest`. */
export function findModel(list: unknown, id: string): JsonObject | undefined {
  const entries = Array.isArray(list) ? list.filter(isObject) : [];
  return entries.find((entry) => [id, `${id}:latest`].includes(String(entry.id ?? entry.name)));
}

function windowIn(entry: JsonObject = {}): number | undefined {
  const fields = { ...entry, ...(isObject(entry.meta) && entry.meta) };
  return WINDOW_FIELDS.map((name) => fields[name]).find(isContextWindow);
}

/** The context that Ollama has given the model, which it tells only while the model is loaded. */
export async function lookUpOllamaWindow(choice: ModelChoice, signal: AbortSignal): Promise<number | undefined> {
  return windowIn(findModel((await getOrEmpty(choice, '../api/ps', signal)).models, choice.id));
}

/** What the provider's API says that the model takes. It never fails. */
export async function lookUpWindow(choice: ModelChoice, signal: AbortSignal): Promise<number | undefined> {
  const { provider, id } = choice;
  if (provider === 'openai') return undefined;
  if (provider !== 'openai-compatible')
    return windowIn(await getOrEmpty(choice, `models/${encodeURIComponent(id.replace(/^models\//, ''))}`, signal));
  const entry = findModel((await getOrEmpty(choice, 'models', signal)).data, id);
  const isOllamaName = String(entry?.id).includes(':');
  return windowIn(entry) ?? (isOllamaName ? lookUpOllamaWindow(choice, signal) : undefined);
}
