import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { serveOnLoopback } from '../support/http.ts';

const pairsOf = (raw) => raw.flatMap((name, index) => (index % 2 ? [] : [[name, raw[index + 1]]]));
const withoutLength = (headers) => headers.filter(([name]) => name.toLowerCase() !== 'content-length');

/**
 * The suite sends no token. This adds one, and passes on all else as it came, Host and Origin too, unless it is given
 * `editRequest`, which takes and gives `{ headers, body }`, or `editLine`, for each line of an answer.
 */
export async function proxyWithToken(
  { endpoint, token },
  { editRequest = (same) => same, editLine = (same) => same } = {},
) {
  async function relay(response, outgoing) {
    outgoing.writeHead(response.statusCode, withoutLength(pairsOf(response.rawHeaders)).flat()).flushHeaders();
    let rest = '';
    for await (const chunk of response.setEncoding('utf8')) {
      const lines = (rest + chunk).split('\n');
      rest = lines.pop();
      for (const line of lines) outgoing.write(`${await editLine(line)}\n`);
    }
    outgoing.end(await editLine(rest));
  }

  const { origin } = await serveOnLoopback(async (incoming, outgoing) => {
    const { headers, body } = editRequest({ headers: pairsOf(incoming.rawHeaders), body: await text(incoming) });
    const added = [
      ['Authorization', `Bearer ${token}`],
      ...(incoming.headers['content-length'] ? [['Content-Length', `${Buffer.byteLength(body)}`]] : []),
    ];
    const options = { method: incoming.method, headers: [...withoutLength(headers), ...added].flat() };
    const hangUp = () => outgoing.destroy();
    const upstream = request(endpoint, options, (response) => relay(response, outgoing).catch(hangUp));
    upstream.on('error', hangUp).end(body);
    outgoing.on('close', () => upstream.destroy());
  });
  return origin + new URL(endpoint).pathname;
}
