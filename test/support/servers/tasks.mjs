// A server of revision 2026-07-28 whose tool answers with a task, on the SDK's own extension and store.
import { appendFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { McpServer } from '@modelcontextprotocol/server';
import { InMemoryTaskStore, TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

export function taskServer(store, onTask, pollIntervalMs = 0) {
  const tasks = new TasksExtension(store, { defaultPollIntervalMs: pollIntervalMs, defaultTtlMs: null });
  const server = new McpServer({ name: 'tasks', version: '1' }, { extensions: [tasks] });
  server.registerTool('export', {}, async (context) => {
    const task = await tasks.create(context);
    onTask(store.handle(task.taskId));
    return task;
  });
  return server;
}

// As a program, it serves stdio and notes what happens in the given file. Its task runs until it is cancelled.
if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const store = new InMemoryTaskStore();
  const note = (line) => appendFileSync(process.argv[2], `${line}\n`);
  const get = store.get.bind(store);
  store.get = (...given) => {
    note(`polled ${process.pid}`);
    return get(...given);
  };
  function onTask(task) {
    note('started');
    task.signal.addEventListener('abort', () => note('cancelled'));
  }
  serveStdio(() => taskServer(store, onTask), { legacy: 'reject' });
}
