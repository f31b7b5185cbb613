import { getRequestListener } from '@hono/node-server';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { InMemoryTaskStore } from '@modelcontextprotocol/server/ext/tasks';
import { expect, onTestFinished } from 'vitest';
import { serveOnLoopback } from './http.ts';
import { taskServer } from './servers/tasks.mjs';

/** The task server over HTTP. The test does each task's work, through the store's handle for it. */
export async function startTaskServer() {
  const store = new InMemoryTaskStore();
  onTestFinished(() => store.close());
  const tasks = [];
  const methods = [];
  /** HTTP statuses that answer the next polls. */
  const mishaps = [];
  const handler = createMcpHandler(() => taskServer(store, (task) => tasks.push(task)), { legacy: 'reject' });
  function answer(request) {
    methods.push(request.headers.get('mcp-method'));
    const status = methods.at(-1) === 'tasks/get' && mishaps.shift();
    return status ? new Response('Not now', { status }) : handler.fetch(request);
  }
  const { origin, stop } = await serveOnLoopback(getRequestListener(answer, { overrideGlobalObjects: false }));
  const count = (method) => methods.filter((one) => one === method).length;
  let taken = 0;
  return {
    entry: { url: `${origin}/mcp` },
    store,
    mishaps,
    stop,
    count,
    /** The next task, once its client has begun to follow it. */
    async nextTask() {
      await expect.poll(() => tasks.length > taken && methods.at(-1)).toBe('tasks/get');
      return tasks[taken++];
    },
  };
}
