import type { AssistantContent, AssistantModelMessage, ModelMessage, ToolModelMessage, UserModelMessage } from 'ai';
import { sha256 } from '../../../base/secrets.ts';
import { isObject } from '../../../client/json.ts';

export type AssistantPart = Exclude<AssistantContent, string>[number];

const EMPTY = '(empty)';
const PLAIN_ID = /^[\w-]{1,40}$/;

/** Stored with each reply, as `providerOptions.ringi`. */
export interface Origin {
  /** `PROVIDER:MODEL` */
  model?: string;
  /** A hash of all that the model was sent. */
  prompt?: string;
}

export function originOf(message: ModelMessage): Origin {
  return message.providerOptions?.ringi ?? {};
}

function withText(message: UserModelMessage): UserModelMessage {
  if (typeof message.content === 'string') return message.content.trim() ? message : { ...message, content: EMPTY };
  const content = message.content.filter((part) => part.type !== 'text' || part.text.trim());
  return { ...message, content: content.length ? content : EMPTY };
}

/** Only the model that wrote them can use reasoning, signatures and item ids. Another refuses them. */
function withoutPrivateParts(parts: AssistantPart[], keepsReasoning: boolean): AssistantPart[] {
  return parts.flatMap((part) => {
    if (part.type === 'reasoning') return keepsReasoning ? part : [];
    return part.type === 'text' || part.type === 'tool-call' ? { ...part, providerOptions: undefined } : [];
  });
}

/** Drops blank text, and reasoning that led to nothing, as when an answer was cut short. */
function withoutEmptyParts(parts: AssistantPart[]): AssistantPart[] {
  const filled = parts.filter((part) => part.type !== 'text' || part.text.trim());
  return filled.slice(0, filled.findLastIndex(({ type }) => type !== 'reasoning') + 1);
}

/** Gives every call an id that the provider takes and that no other call has, and its result the same one. */
class CallIds {
  readonly #used = new Set<string>();
  readonly #latest = new Map<string, string[]>();

  ofCall(id: string, writer: 'same' | 'other' | 'unknown'): string {
    const mayKeep = writer === 'same' || (writer === 'unknown' && PLAIN_ID.test(id) && !this.#used.has(id));
    // Mistral's format, nine letters or digits, is one that every provider takes.
    const sent = mayKeep ? id : sha256(`${this.#used.size} ${id}`).slice(0, 9);
    this.#used.add(sent);
    this.#latest.set(id, [...(this.#latest.get(id) ?? []), sent]);
    return sent;
  }

  ofResult(id: string): string {
    return this.#latest.get(id)?.shift() ?? id;
  }
}

/** A model can make up a name, and the call stays in the conversation. */
function plainName(name: string): string {
  return name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
}

function portableResults(message: ToolModelMessage, ids: CallIds): ToolModelMessage {
  const content = message.content.map((part) => {
    if (part.type !== 'tool-result') return part;
    const isBlank = part.output.type === 'text' && !part.output.value.trim();
    const output = isBlank ? { type: 'text' as const, value: EMPTY } : part.output;
    return { ...part, toolCallId: ids.ofResult(part.toolCallId), toolName: plainName(part.toolName), output };
  });
  return { ...message, content };
}

export interface Reader {
  /** `PROVIDER:MODEL` */
  model: string;
  /** Replies whose reasoning this model's server has refused, though the model's name is the same. */
  refused: WeakSet<ModelMessage>;
  /** Its server refuses a call that comes without reasoning. */
  needsReasoning: boolean;
}

function portableReply(message: AssistantModelMessage, reader: Reader, ids: CallIds): AssistantModelMessage[] {
  if (typeof message.content === 'string') return message.content.trim() ? [message] : [];
  const { model } = originOf(message);
  const writer = model === reader.model ? 'same' : model ? 'other' : 'unknown';
  const isOwn = writer === 'same' && !reader.refused.has(message);
  const parts = isOwn ? message.content : withoutPrivateParts(message.content, reader.needsReasoning);
  const content = withoutEmptyParts(parts).map((part) => {
    if (part.type !== 'tool-call') return part;
    const input = isObject(part.input) ? part.input : {};
    return { ...part, toolCallId: ids.ofCall(part.toolCallId, writer), toolName: plainName(part.toolName), input };
  });
  return content.length ? [{ ...message, content }] : [];
}

/** The conversation as this model takes it, whichever models wrote it. No message depends on a later one. */
export function portable(messages: ModelMessage[], reader: Reader): ModelMessage[] {
  const ids = new CallIds();
  return messages.flatMap((message): ModelMessage | ModelMessage[] => {
    if (message.role === 'assistant') return portableReply(message, reader, ids);
    if (message.role === 'tool') return portableResults(message, ids);
    return message.role === 'user' ? withText(message) : message;
  });
}
