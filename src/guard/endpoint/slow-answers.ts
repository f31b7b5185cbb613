import { Readable } from 'node:stream';

const QUIET_MS = 15_000;
const UTF_8 = new TextEncoder();

function isStream({ headers }: Response): boolean {
  return headers.get('content-type')?.startsWith('text/event-stream') ?? false;
}

/** The legacy era answers with a stream even if it has one event. In one piece, that takes one write and not three. */
export async function inOnePiece(response: Response): Promise<Response> {
  return isStream(response) ? new Response(await response.text(), { headers: response.headers }) : response;
}

function answerWithin(answer: Promise<Response>, ms: number): Promise<Response | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function* eventsOf(answer: Promise<Response>, quietMs: number): AsyncGenerator<Uint8Array> {
  let response: Response | undefined;
  while (!response) {
    yield UTF_8.encode(': keepalive\n\n');
    response = await answerWithin(answer, quietMs);
  }
  if (isStream(response)) yield* response.body ?? [];
  else if (response.body) yield UTF_8.encode(`data: ${await response.text()}\n\n`);
}

/**
 * In the modern era the SDK sends nothing until a call has an answer or reports progress, and proxies drop a silent
 * connection. So an answer that is slow to come becomes an event stream, with comments that keep it open.
 */
export async function keptAlive(answer: Promise<Response>, quietMs = QUIET_MS): Promise<Response> {
  const response = await answerWithin(answer, quietMs);
  if (response) return response;
  const headers = { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-cache', 'X-Accel-Buffering': 'no' };
  return new Response(Readable.toWeb(Readable.from(eventsOf(answer, quietMs))) as ReadableStream, { headers });
}
