// Sends the bytes and headers that a URL gave once, from memory.
import { createServer, get } from 'node:http';
import { buffer } from 'node:stream/consumers';

const response = process.argv[2] && (await new Promise((resolve) => get(process.argv[2], resolve)));
const body = response ? await buffer(response) : '';
const { date: _, connection: __, 'keep-alive': ___, ...headers } = response?.headers ?? {};
const server = createServer((_, outgoing) => outgoing.writeHead(200, headers).end(body));
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
