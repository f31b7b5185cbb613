import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { serveOnLoopback } from '../http.ts';

export class Refused extends Error {
  constructor(message, status = 400) {
    super(message);
    this.status = status;
  }
}

export function refuseIf(isWrong, message, status = 400) {
  if (isWrong) throw new Refused(message, status);
}

export const digest = (value) => createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 20);

/** Not the host's own estimate, on purpose: no real tokenizer agrees with that either. */
export function countTokens(value, perJapaneseCharacter = 0.9) {
  const text = typeof value === 'string' ? value : JSON.stringify(value ?? '');
  const ascii = text.replace(/\P{ASCII}+/gu, '').length;
  return Math.ceil(ascii / 3.7 + (text.length - ascii) * perJapaneseCharacter);
}

const sizes = new Map();

/** Decodes all of the image, as a provider does. Undefined if that fails. */
export async function imageSize(base64) {
  const key = digest(base64);
  if (!sizes.has(key)) {
    const { default: sharp } = await import('sharp');
    const image = sharp(Buffer.from(base64, 'base64'));
    const decode = async () => ({ ...(await image.metadata()), pixel: await image.resize(1, 1).raw().toBuffer() });
    sizes.set(key, await decode().catch(() => undefined));
  }
  return sizes.get(key);
}

/**
 * Serves one provider's `api`, with the replies of `scriptedModel`. A function among them also gets the request's body.
 * A request that breaks a rule uses up no reply, and its error is added to `refusals`.
 */
export async function serveScript(api, replies) {
  const [requests, refusals, lookups, usages] = [[], [], [], []];
  const { origin } = await serveOnLoopback(async (request, response) => {
    const send = (status, body) =>
      response
        .writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1' })
        .end(JSON.stringify(body));
    const bytes = await buffer(request);
    if (request.method === 'GET' || !api.path.test(request.url)) {
      lookups.push(request.url);
      const found = api.lookUp(new URL(request.url, origin).pathname);
      return found ? send(200, found) : send(404, api.error('Not found.', 404));
    }
    const body = JSON.parse(bytes);
    requests.push({ ...body, headers: request.headers, path: request.url });
    try {
      const checked = await api.check(body, { headers: request.headers, bytes: bytes.length });
      const next = replies.length ? replies.shift() : 'Done.';
      const reply = typeof next === 'function' ? await next(api.resultsIn(body), body) : next;
      if (reply === null) return;
      if (typeof reply === 'number') return send(reply, api.error('Scripted failure.', reply));
      const [text, calls] = typeof reply === 'string' ? [reply, []] : ['On it.', reply];
      const toCall = ([name, input = {}], index) => ({
        name,
        input,
        id: `${digest([origin, requests.length, index])}`,
      });
      const events = api.answer({ text, calls: calls.map(toCall) }, checked, body);
      usages.push(checked.usage);
      const toLines = (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(events.map(toLines).join('') + (api.end ?? ''));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refusals.push(error.message);
      send(error.status, api.error(error.message, error.status));
    }
  });
  return {
    origin,
    requests,
    refusals,
    /** The paths of all requests that were not for a reply. */
    lookups,
    /** `{ input, cached }` for each reply. */
    usages,
    flags: ['--model', `${api.provider}:${api.id}`, '--base-url', origin],
    env: api.keyVariable ? { [api.keyVariable]: 'dummy' } : {},
    /** For `createModel`. */
    choice: { provider: api.provider, id: api.id, baseUrl: origin + api.base, apiKey: api.keyVariable && 'dummy' },
    /** Adds replies to the end of the script. */
    add: (...more) => replies.push(...more),
    results: () => api.resultsIn(requests.at(-1)),
    toolNames: (turn) => api.toolsIn(requests.at(turn)).map(({ name }) => name),
  };
}
