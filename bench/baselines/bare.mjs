// Sends the body that a URL gave once, from memory, with no headers but Node's own.
import { createServer, get } from 'node:http';
import { buffer } from 'node:stream/consumers';

const body = process.argv[2] ? await buffer(await new Promise((resolve) => get(process.argv[2], resolve))) : '';
const server = createServer((_, response) => response.end(body));
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
