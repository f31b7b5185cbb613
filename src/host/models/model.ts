import type { CreateMessageRequestParams, CreateMessageResult } from '@modelcontextprotocol/client';
import { APICallError, jsonSchema, type LanguageModel, type ModelMessage, RetryError, streamText } from 'ai';
import type { Failure, Finding } from '../../client/failures/failure.ts';
import { isObject, type JsonObject } from '../../client/json.ts';
import type { Usage } from '../events.ts';
import type { ModelChoice } from './choice.ts';
import { forProvider, toMessage } from './messages.ts';
import { explainProviderFailure } from './provider-failure.ts';

/** Between tries, the SDK waits for the provider's Retry-After, or else for 2 s and then twice as long each time. */
const RETRIES = 3;

// The SDK would print these to the console, in the middle of an answer.
globalThis.AI_SDK_LOG_WARNINGS = false;

export interface OfferedTool {
  name: string;
  description: string;
  schema: JsonObject;
}

export interface ModelRequest {
  system?: string;
  messages: ModelMessage[];
  tools?: OfferedTool[];
  maxOutputTokens?: number;
  signal: AbortSignal;
  onText?(text: string): void;
}

export interface Reply {
  message: ModelMessage | undefined;
  text: string;
  calls: { id: string; name: string; input: unknown }[];
  finishReason: string;
  usage: Usage;
  /** Set if the server seems to have dropped part of the request without saying so. */
  warning?: Finding;
}

export interface Model {
  choice: ModelChoice;
  name: string;
  /** How many tokens a request may hold, as far as is known. It never fails, and can shrink with what a reply shows. */
  contextWindow(signal: AbortSignal): Promise<number>;
  /** One request. It never runs a tool. */
  reply(request: ModelRequest): Promise<Reply>;
}

/**
 * A server that cuts a text can halve an emoji. JSON.stringify writes such a half as an escape, which providers refuse,
 * in this request and in every later one of the conversation.
 */
const fetchWellFormed: typeof fetch = (url, init) => {
  if (typeof init?.body !== 'string') return fetch(url, init);
  const body = init.body.replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (found) => (found === '\\\\' ? found : '\uFFFD'));
  return fetch(url, { ...init, body });
};

/** Always a provider's object: given only a model's name, the SDK would send the request to Vercel's gateway. */
async function load({ provider, id, baseUrl: baseURL, apiKey }: ModelChoice): Promise<LanguageModel> {
  const settings = { baseURL, apiKey, fetch: fetchWellFormed };
  if (provider === 'anthropic') return (await import('@ai-sdk/anthropic')).createAnthropic(settings)(id);
  if (provider === 'openai') return (await import('@ai-sdk/openai')).createOpenAI(settings)(id);
  if (provider === 'google') return (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings)(id);
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({ ...settings, name: provider, includeUsage: true })(id);
}

export async function createModel(choice: ModelChoice): Promise<Model> {
  const model = await load(choice);
  // OpenAI's strict mode would make every optional argument required.
  const strict = choice.provider === 'openai' ? false : undefined;

  async function reply({
    system,
    messages,
    tools = [],
    maxOutputTokens,
    signal,
    onText,
  }: ModelRequest): Promise<Reply> {
    const stream = streamText({
      model,
      system,
      messages: forProvider(choice.provider, messages),
      tools: Object.fromEntries(
        tools.map(({ name, description, schema }) => [name, { description, strict, inputSchema: jsonSchema(schema) }]),
      ),
      maxOutputTokens,
      maxRetries: RETRIES,
      abortSignal: signal,
      providerOptions: { openai: { store: false } },
      // The stream carries the error too.
      onError: () => {},
    });
    try {
      for await (const part of stream.fullStream) {
        if (part.type === 'error') throw part.error;
        if (part.type === 'text-delta') onText?.(part.text);
      }
      signal.throwIfAborted();
      const { inputTokens: input = 0, outputTokens: output = 0 } = await stream.usage;
      return {
        message: (await stream.response).messages.find(({ role }) => role === 'assistant'),
        text: await stream.text,
        calls: (await stream.toolCalls).map((call) => ({
          id: call.toolCallId,
          name: call.toolName,
          input: call.input,
        })),
        finishReason: await stream.finishReason,
        usage: { input, output },
      };
    } catch (error) {
      signal.throwIfAborted();
      throw explainModelError(error, choice);
    }
  }

  return {
    choice,
    name: `${choice.provider}:${choice.id}`,
    contextWindow: async () => choice.contextWindow ?? 128_000,
    reply,
  };
}

function explainModelError(thrown: unknown, choice: ModelChoice): Failure {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
  const status = APICallError.isInstance(error) ? error.statusCode : undefined;
  const retries = error === thrown ? '' : ' (also when retried)';
  return explainProviderFailure(choice, status, `${isObject(error) ? error.message : error}${retries}`);
}

/** The model gets the server's messages and nothing else: no conversation, and no tools. */
export async function sample(
  model: Model,
  request: CreateMessageRequestParams,
  signal: AbortSignal,
): Promise<CreateMessageResult> {
  const messages = request.messages.map(({ role, content }) => toMessage(role, [content].flat()));
  const { text, finishReason } = await model.reply({
    system: request.systemPrompt,
    messages,
    maxOutputTokens: request.maxTokens,
    signal,
  });
  return {
    role: 'assistant',
    model: model.choice.id,
    content: { type: 'text', text },
    stopReason: finishReason === 'length' ? 'maxTokens' : 'endTurn',
  };
}
