// The SDK's HTTP transports parse what they receive themselves, so the reader has to sit in their `fetch`.
import type { FetchLike } from '@modelcontextprotocol/client';
import { createParser } from 'eventsource-parser';
import { formatCount } from '../../base/text.ts';
import { isObject, isTooDeep, parseJson } from '../json.ts';
import { readAs } from '../messages/read-as.ts';
import { type MessageReader, refusalOf } from '../messages/reader.ts';
import { ERROR_RESPONSE } from '../messages/shapes.ts';
import { endPastLimit, MAX_MESSAGE_SIZE, OVER_THE_LIMIT } from './message-size.ts';

/** `JSON.stringify` overflows the stack at a few thousand levels. */
const MAX_REWRITTEN_DEPTH = 1000;

/** On the old SSE transport every answer comes on one stream, and the body of a POST is only a receipt. */
export function readingFetch(reader: MessageReader, send: FetchLike, { hasOneStream = false } = {}): FetchLike {
  return async (url, init) => {
    const sent = typeof init?.body === 'string' ? JSON.parse(init.body) : {};
    const id: unknown = sent.method ? sent.id : undefined;
    reader.noteSent(sent);
    try {
      const response = await send(url, init);
      if (!response.ok) reader.forget(id);
      if (hasOneStream && init?.method === 'POST') return limited(response);
      return await readResponse(reader, response, id, hasOneStream);
    } catch (error) {
      reader.forget(id);
      throw error;
    }
  };
}

/** Without the reason phrase, which a `Response` refuses unless it is Latin-1. */
function withBody({ status, headers }: Response, body: string | ReadableStream): Response {
  return new Response(body, { status, headers });
}

function limited(response: Response): Response {
  // Some firewalls answer 999, which no new `Response` can have.
  const canBeCopied = response.status <= 599;
  return response.body && canBeCopied ? withBody(response, response.body.pipeThrough(endPastLimit())) : response;
}

/** `id` is that of the request in the POST, if there was one. */
async function readResponse(
  reader: MessageReader,
  response: Response,
  id: unknown,
  hasOneStream: boolean,
): Promise<Response> {
  const { body, status } = response;
  const type = response.headers.get('content-type')?.split(';')[0]?.trim().toLowerCase();
  if (!body) return response;
  const hasMessages = response.ok && status !== 202;
  if (hasMessages && type === 'text/event-stream') {
    const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(readEvents(reader, id, hasOneStream));
    return withBody(response, events);
  }
  // In the modern era, some JSON-RPC errors come with this status.
  if (status === 400) return withBody(response, readError(await limited(response).text()));
  if (!hasMessages || type !== 'application/json' || id === undefined) return limited(response);
  return withBody(response, readBody(reader, await limited(response).text(), id));
}

function readError(text: string): string {
  const error = parseJson(text);
  return isObject(error) && !isTooDeep(error) && !readAs(ERROR_RESPONSE, error) ? JSON.stringify(error) : text;
}

/** Returns a message for the SDK. `text` is what `value` was parsed from, which saves writing it again. */
function readMessage(reader: MessageReader, value: unknown, id: unknown, text?: string): string | undefined {
  const changesBefore = reader.changes;
  // An error without an id can only be about the request that it came back on.
  const lacksId = id !== undefined && isObject(value) && isObject(value.error) && (value.id ?? null) === null;
  if (lacksId) value.id = id;
  const request = isObject(value) && !value.method ? reader.requestOf(value.id) : undefined;
  const message = value === undefined ? reader.readBroken(text ?? '') : reader.read(value);
  if (!message) return undefined;
  if (text && message === value && !lacksId && reader.changes === changesBefore) return text;
  if (!isTooDeep(message, MAX_REWRITTEN_DEPTH)) return JSON.stringify(message);
  return (
    request && JSON.stringify(refusalOf(request, `it is nested more than ${formatCount(MAX_REWRITTEN_DEPTH)} deep`))
  );
}

function refuseTooLarge(reader: MessageReader, id: unknown): string {
  return JSON.stringify(reader.refuse(id, `it is ${OVER_THE_LIMIT}`)) ?? '';
}

function readBody(reader: MessageReader, text: string, id: unknown): string {
  if (Buffer.byteLength(text) > MAX_MESSAGE_SIZE) return refuseTooLarge(reader, id);
  const value = parseJson(text);
  const messages = Array.isArray(value)
    ? value.map((one) => readMessage(reader, one, id))
    : [readMessage(reader, value, id, text)];
  const refusal = reader.refuse(id, value === undefined ? 'it is not valid JSON' : "its id is not the request's");
  return `[${[...messages, refusal && JSON.stringify(refusal)].filter(Boolean).join()}]`;
}

function readEvents(
  reader: MessageReader,
  requestId: unknown,
  hasOneStream: boolean,
): TransformStream<string, Uint8Array> {
  let output: TransformStreamDefaultController<Uint8Array>;
  const write = (text: string): void => output.enqueue(Buffer.from(text));
  const parser = createParser({
    maxBufferSize: MAX_MESSAGE_SIZE,
    onError({ type }) {
      if (type !== 'max-buffer-size-exceeded') return;
      // On a stream that all requests share, it is unknown whose answer this was, and the others end with the stream.
      const ids = hasOneStream ? reader.waitingIds() : [requestId];
      for (const id of ids) write(`data: ${refuseTooLarge(reader, id)}\n\n`);
      output.terminate();
    },
    onRetry: (ms) => write(`retry: ${ms}\n`),
    onEvent({ id, event = 'message', data }) {
      const read = event === 'message' ? (readMessage(reader, parseJson(data), requestId, data) ?? '') : data;
      write(`${id === undefined ? '' : `id: ${id}\n`}event: ${event}\ndata: ${read.replaceAll('\n', '\ndata: ')}\n\n`);
    },
  });
  return new TransformStream({
    start(controller) {
      output = controller;
    },
    transform: (chunk) => parser.feed(chunk),
  });
}
