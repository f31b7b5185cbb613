import { once } from 'node:events';
import { get as getHttp, type IncomingMessage } from 'node:http';
import { get as getHttps } from 'node:https';
import { pipeline, type Readable } from 'node:stream';
import { createBrotliDecompress, createGunzip } from 'node:zlib';
import { useAgent } from 'request-filtering-agent';
import { VERSION } from '../../base/package.ts';
import { EnglishRefusal } from '../../base/refusal.ts';
import { MAX_IMAGE_BYTES } from '../images/uploads.ts';

const HEADERS = {
  'user-agent': `Ringi/${VERSION} (blog import)`,
  accept: 'image/*, */*;q=0.8',
  'accept-encoding': 'identity',
};
/** Object stores send a file compressed if it was stored so, whatever was asked for. */
const DECOMPRESSORS = new Map([
  ['gzip', createGunzip],
  ['br', createBrotliDecompress],
]);

export interface Answer {
  status: number;
  headers: IncomingMessage['headers'];
  /** Read only for the status 200. */
  body?: Uint8Array;
}

function tooLarge(): EnglishRefusal {
  return new EnglishRefusal(`The file is larger than ${MAX_IMAGE_BYTES / 2 ** 20} MB.`, 'too_large');
}

async function readBody(response: IncomingMessage): Promise<Uint8Array> {
  if (Number(response.headers['content-length']) > MAX_IMAGE_BYTES) throw tooLarge();
  const decompressor = DECOMPRESSORS.get(response.headers['content-encoding'] ?? '')?.();
  // An error of either stream reaches the loop.
  const body: Readable = decompressor ? pipeline(response, decompressor, () => {}) : response;
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of body) {
    length += chunk.length;
    if (length > MAX_IMAGE_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** One GET. The agent checks the very address that it connects to, so a name can't resolve differently in between. */
export async function requestOnce(url: URL, signal: AbortSignal, allowedAddress?: string): Promise<Answer> {
  const agent = useAgent(url.href, { allowIPAddressList: allowedAddress ? [allowedAddress] : [] });
  const get = url.protocol === 'https:' ? getHttps : getHttp;
  // Without `auth`, Node would send the name and password that a URL holds.
  const request = get(url, { agent, signal, headers: HEADERS, auth: null });
  // After the response has begun, its stream reports the same errors.
  request.on('error', () => {});
  try {
    const [response] = (await once(request, 'response', { signal })) as [IncomingMessage];
    const { statusCode: status = 0, headers } = response;
    return { status, headers, body: status === 200 ? await readBody(response) : undefined };
  } finally {
    request.destroy();
  }
}

export function isUnresolved(error: unknown): boolean {
  return ['ENOTFOUND', 'EAI_AGAIN'].includes((error as NodeJS.ErrnoException).code ?? '');
}

export function explainFailure(error: unknown, host: string): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  // The agent's errors have no code.
  if (message.includes('is not allowed. Because')) return `${host} is not at a public address.`;
  if (isUnresolved(error)) return `The name ${host} could not be resolved.`;
  if (code === 'ECONNREFUSED') return `${host} refused the connection.`;
  if (code === 'ECONNRESET') return `${host} closed the connection before the file was complete.`;
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) return `The certificate of ${host} is not valid (${code}).`;
  return `The download from ${host} failed (${code || message}).`;
}
