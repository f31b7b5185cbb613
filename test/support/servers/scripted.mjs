// A server that writes exactly what its script says. Run with the script's path, it serves on stdio.
import { appendFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const NOT_FOUND = { jsonrpc: '2.0', id: '$ID', error: { code: -32601, message: 'Method not found' } };

/**
 * A script has the lines to write for each method, for each tool as `call NAME`, and for the client's answer to a
 * question as `answer`. A line is text or JSON. "$ID" in it is the last request's id, and "$SENT" what the client sent.
 */
export function playerOf(script) {
  let request = {};
  return (message) => {
    const { id, method, params } = message;
    if (id === undefined) return [];
    if (method) request = message;
    const isAnswer = !method || params?.inputResponses;
    const key = isAnswer ? 'answer' : method === 'tools/call' ? `call ${params.name}` : method;
    return [script[key] ?? NOT_FOUND]
      .flat()
      .map((line) =>
        (typeof line === 'string' ? line : JSON.stringify(line))
          .replaceAll('"$ID"', JSON.stringify(request.id))
          .replaceAll('"$SENT"', () => JSON.stringify(JSON.stringify(message))),
      );
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const script = JSON.parse(readFileSync(process.argv[2], 'utf8'));
  const play = playerOf(script);
  createInterface({ input: process.stdin })
    .on('line', (line) => {
      for (const answer of play(JSON.parse(line))) console.log(answer);
    })
    .on('close', () => script.saves && setTimeout(appendFileSync, 1400, script.saves, 'saved\n'));
}
