import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished } from 'vitest';
import { createLog } from '../../src/base/log.ts';

export const ERAS = ['modern', 'legacy'];

export async function connect(transport, era = 'modern') {
  const mode = era === 'modern' ? { pin: '2026-07-28' } : 'legacy';
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return {
    client,
    /** A call that must succeed, with the whole answer in both halves. */
    async call(name, input = {}) {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
      expect(isError, content[0].text).toBeFalsy();
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      return structuredContent;
    },
    /** The text of a call that must be refused. */
    async refusal(name, input = {}) {
      const { isError, content } = await client.callTool({ name, arguments: input });
      expect(isError, content[0].text).toBe(true);
      return content[0].text;
    },
  };
}

export function connectOverHttp(url, token, era) {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }), era);
}

/** An old-era request as Gemini CLI sends it, with no version header. */
export function postMessage(url, token, message = { method: 'ping' }, headers = {}) {
  const isRaw = typeof message === 'string' || message instanceof Uint8Array;
  return fetch(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...(token && { authorization: `Bearer ${token}` }),
      ...headers,
    },
    body: isRaw ? message : JSON.stringify({ jsonrpc: '2.0', id: 1, ...message }),
  });
}

export function recordingLog() {
  const lines = [];
  return { lines, log: createLog({ write: (line) => lines.push(line) }) };
}
