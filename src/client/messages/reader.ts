import {
  type JSONRPCErrorResponse,
  type JSONRPCMessage,
  PROTOCOL_VERSION_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/client';
import { newSecret } from '../../base/secrets.ts';
import { isEmptyArray, isObject, type JsonObject } from '../json.ts';
import { brokenAnswerIn } from './broken-json.ts';
import { readItems } from './list-items.ts';
import { type OnRepair, readAs } from './read-as.ts';
import type { Repairs } from './repairs.ts';
import { ERROR_RESPONSE, SERVER_MESSAGES, type SentRequest, SPEC, shapeOfResult } from './shapes.ts';

// Marks the errors that we put in place of an answer. It is secret, so that no server can pass off its own error as
// ours, and a string, since the SDK gets the error as JSON.
const UNREADABLE = newSecret();

/** The method whose answer could not be read, if that is what this error is. */
export function unreadableMethodOf(error: unknown): string | undefined {
  const data = error instanceof ProtocolError ? error.data : undefined;
  return isObject(data) && data.mark === UNREADABLE ? String(data.method) : undefined;
}

/**
 * Every message from a server passes here before the SDK, which would drop one that it can't parse and leave the
 * request to time out. One reader serves one transport.
 */
export class MessageReader {
  /** Sends a message to the server. */
  reply: (message: JSONRPCMessage) => void = () => {};
  /** The SDK takes a server with such an answer to `server/discover` for a legacy one, which hides the cause. */
  unreadableDiscovery: ProtocolError | undefined;
  /** Grows whenever a message is altered. */
  changes = 0;

  readonly #waiting = new Map<string, SentRequest>();
  readonly #repairs: Repairs;

  constructor(repairs: Repairs) {
    this.#repairs = repairs;
  }

  /** A response has no method, so its shape is known only from the request. */
  noteSent(message: JSONRPCMessage): void {
    if (!('method' in message)) return;
    const { method, params } = message;
    if (method === 'notifications/cancelled') this.forget(params?.requestId);
    if (!('id' in message)) return;
    const isModern = params?._meta?.[PROTOCOL_VERSION_META_KEY] !== undefined;
    this.#waiting.set(String(message.id), { id: message.id, method, isModern });
  }

  /** The request with this id, while it waits for its answer. */
  requestOf(id: unknown): SentRequest | undefined {
    return typeof id === 'string' || typeof id === 'number' ? this.#waiting.get(String(id)) : undefined;
  }

  waitingIds(): string[] {
    return [...this.#waiting.keys()];
  }

  forget(id: unknown): void {
    this.#waiting.delete(String(this.requestOf(id)?.id));
  }

  /** Repairs a message in place. An answer that can't be read becomes an error. Nothing, for what is no message. */
  read(value: unknown): JSONRPCMessage | undefined {
    if (!isObject(value)) return undefined;
    const isAnswer = typeof value.method !== 'string';
    return isAnswer ? this.#readAnswer(value) : this.#readServerMessage(value);
  }

  /** For text that is not valid JSON, as with Python's NaN. An answer whose id can be made out becomes an error. */
  readBroken(text: string): JSONRPCErrorResponse | undefined {
    const broken = brokenAnswerIn(text);
    return broken && this.refuse(broken.id, `${broken.path || 'it'} is not valid JSON`);
  }

  /** The error that ends a request whose answer can't be read, if that is still waiting. */
  refuse(id: unknown, problem: string): JSONRPCErrorResponse | undefined {
    const request = this.requestOf(id);
    this.forget(id);
    return request && refusalOf(request, problem);
  }

  #repairsOf(source: string): OnRepair {
    return (path, written) => {
      this.changes++;
      if (written) this.#repairs.note(source, path, written);
    };
  }

  #readAnswer(answer: JsonObject): JSONRPCMessage | undefined {
    const request = this.requestOf(answer.id);
    const onRepair = this.#repairsOf('JSON-RPC');
    const isError = Boolean(answer.error) && !isEmptyArray(answer.error);
    const unused = isError ? 'result' : 'error';
    if (isEmptyArray(answer[unused])) {
      onRepair(unused, '[]');
      delete answer[unused];
    }
    let problem = readAs(isError ? ERROR_RESPONSE : SPEC.JSONRPCResultResponse, answer, onRepair);
    if (!request) return problem || answer.id === undefined ? undefined : (answer as JSONRPCMessage);

    if (!isError) problem ??= this.#readResult(request, answer.result as JsonObject);
    this.forget(request.id);
    return problem ? refusalOf(request, problem) : (answer as JSONRPCMessage);
  }

  #readResult(request: SentRequest, result: JsonObject): string | undefined {
    const onRepair = this.#repairsOf(request.method);
    const problem = readAs(shapeOfResult(request, result), result, onRepair, 'result');
    if (request.method === 'server/discover') {
      if (problem && result.supportedVersions) {
        const { code, message, data } = refusalOf(request, problem).error;
        this.unreadableDiscovery = new ProtocolError(code, message, data);
      }
      return undefined;
    }
    if (readItems(request, result, onRepair)) this.changes++;
    return problem;
  }

  #readServerMessage(message: JsonObject): JSONRPCMessage | undefined {
    const { id, method } = message;
    const isRequest = typeof id === 'string' || typeof id === 'number';
    const shape = SERVER_MESSAGES.get(method);
    const problem =
      readAs(isRequest ? SPEC.JSONRPCRequest : SPEC.JSONRPCNotification, message, this.#repairsOf('JSON-RPC')) ??
      (shape && readAs(shape, message, this.#repairsOf(String(method))));
    if (!problem) return message as JSONRPCMessage;
    // The server would wait for an answer, and the call with it.
    const error = { code: ProtocolErrorCode.InvalidParams, message: `The request breaks the protocol: ${problem}.` };
    if (isRequest) this.reply({ jsonrpc: '2.0', id, error });
    return undefined;
  }
}

export function refusalOf({ id, method }: SentRequest, problem: string): JSONRPCErrorResponse {
  const message = `The server's answer to ${method} breaks the protocol: ${problem}.`;
  return {
    jsonrpc: '2.0',
    id,
    error: { code: ProtocolErrorCode.InternalError, message, data: { mark: UNREADABLE, method } },
  };
}
