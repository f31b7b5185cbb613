import type { CreateMessageRequestParams, CreateMessageResult } from '@modelcontextprotocol/client';
import { jsonSchema, type LanguageModel, type ModelMessage, streamText } from 'ai';
import type { Finding } from '../../client/failures/failure.ts';
import type { Usage } from '../events.ts';
import type { ModelChoice, Provider } from './choice.ts';
import { connect, isFromOllama } from './connect.ts';
import { CACHE_MARK } from './history/cache-marks.ts';
import { History } from './history/history.ts';
import { toMessage } from './messages.ts';
import { type ProviderError, readProviderError } from './provider-error.ts';
import { explainProviderFailure } from './provider-failure.ts';
import type { ModelRequest } from './request.ts';
import { ContextWindow } from './window/context-window.ts';
import { promptOf } from './window/dropped-messages.ts';
import { isOverflow, limitIn } from './window/overflow.ts';

/** Between tries, the SDK waits for the provider's Retry-After, or else for 2 s and then twice as long each time. */
const RETRIES = 3;

// The SDK would print these to the console, in the middle of an answer.
globalThis.AI_SDK_LOG_WARNINGS = false;

export type { ModelRequest, OfferedTool } from './request.ts';

export interface Reply {
  message: ModelMessage | undefined;
  text: string;
  calls: { id: string; name: string; input: unknown }[];
  finishReason: string;
  usage: Usage;
  /** Set if the model did not get all of the request, or its server's context should be raised. */
  warning?: Finding;
}

export interface Model {
  choice: ModelChoice;
  name: string;
  /**
   * How many tokens a request may hold, as far as is known. It never fails, and can shrink with what a reply shows.
   * `tokens` is about the size of the next request: the provider is not asked while every request is small.
   */
  contextWindow(signal: AbortSignal, tokens?: number): Promise<number>;
  /** One request. It never runs a tool. */
  reply(request: ModelRequest): Promise<Reply>;
}

/** What the provider sent back. */
type Answer = Reply & { isOllama: boolean };

async function send(model: LanguageModel, provider: Provider, request: ModelRequest): Promise<Answer> {
  const { system, messages, tools = [], maxOutputTokens, signal, onText } = request;
  // OpenAI's strict mode would make every optional argument required.
  const strict = provider === 'openai' ? false : undefined;
  const mark = provider === 'anthropic' ? CACHE_MARK : {};
  const stream = streamText({
    model,
    system: system ? { role: 'system', content: system, ...mark } : undefined,
    messages,
    tools: Object.fromEntries(
      tools.map(({ name, description, schema }, index) => [
        name,
        { description, strict, inputSchema: jsonSchema(schema), ...(index === tools.length - 1 && mark) },
      ]),
    ),
    maxOutputTokens,
    maxRetries: RETRIES,
    abortSignal: signal,
    providerOptions: { openai: { store: false } },
    includeRawChunks: provider === 'openai-compatible',
    // The stream carries the error too.
    onError: () => {},
  });
  let isOllama = false;
  for await (const part of stream.fullStream) {
    if (part.type === 'error') throw part.error;
    if (part.type === 'text-delta') onText?.(part.text);
    if (part.type === 'raw') isOllama ||= isFromOllama(part.rawValue);
  }
  signal.throwIfAborted();
  const { inputTokens: input = 0, outputTokens: output = 0, inputTokenDetails } = await stream.usage;
  const cached = inputTokenDetails.cacheReadTokens;
  return {
    message: (await stream.response).messages.find(({ role }) => role === 'assistant'),
    text: await stream.text,
    calls: (await stream.toolCalls).map((call) => ({ id: call.toolCallId, name: call.toolName, input: call.input })),
    finishReason: await stream.finishReason,
    usage: { input, output, ...(cached ? { cached } : {}) },
    isOllama,
  };
}

export async function createModel(choice: ModelChoice): Promise<Model> {
  const model = await connect(choice);
  const name = `${choice.provider}:${choice.id}`;
  const history = new History(choice.provider, name);
  const window = new ContextWindow(choice);

  async function reply(request: ModelRequest): Promise<Reply> {
    const { messages, origin } = await history.prepare(request);
    let answer: Answer;
    try {
      answer = await send(model, choice.provider, { ...request, messages });
    } catch (thrown) {
      request.signal.throwIfAborted();
      return recover(request, readProviderError(thrown));
    }
    const { isOllama, message, ...rest } = answer;
    return {
      ...rest,
      message: message && { ...message, providerOptions: { ringi: { ...origin } } },
      warning: await window.record(promptOf(request, messages), rest.usage.input, isOllama, request.signal),
    };
  }

  /** Tries again if the conversation can be sent in a way that avoids the error. Each way is tried only once. */
  async function recover(request: ModelRequest, error: ProviderError): Promise<Reply> {
    if (isOverflow(error)) window.shrinkTo(limitIn(error.text) ?? Infinity);
    const adjustment = isOverflow(error) ? undefined : history.adjust(error, request.messages);
    if (!adjustment) throw explainProviderFailure(choice, error);
    try {
      const retried = await reply(request);
      return { ...retried, warning: retried.warning ?? adjustment.warning };
    } catch (failure) {
      adjustment.undo();
      throw failure;
    }
  }

  return { choice, name, contextWindow: (signal, tokens) => window.get(signal, tokens), reply };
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
