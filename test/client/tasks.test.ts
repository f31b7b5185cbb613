import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readConfigFile } from '../../src/client/config/file.ts';
import { listServers, resolveServers } from '../../src/client/config/server-list.ts';
import { Connection } from '../../src/client/connection.ts';
import { published, raw, textResult, workplace } from '../support/host.ts';
import { startTaskServer } from '../support/task-server.ts';

const PROGRAM = fileURLToPath(new URL('../support/servers/tasks.mjs', import.meta.url));
const FORM = {
  method: 'elicitation/create',
  params: {
    message: 'どの形式？',
    requestedSchema: {
      type: 'object',
      properties: { format: { type: 'string' }, zip: { type: 'boolean', default: true } },
    },
  },
};
const SAMPLING = { method: 'sampling/createMessage', params: { messages: [], maxTokens: 10 } };

async function connectTo(entry, handlers) {
  const place = workplace();
  place.write('servers.json', { mcpServers: { jobs: entry } });
  const file = readConfigFile(join(place.cwd, 'servers.json'));
  const [{ config }] = await resolveServers(listServers(file, { maySetTrust: false }));
  const events = [];
  const connection = new Connection(config, {
    oauth: { store: { getTokens: async () => undefined } },
    eraStore: { getLegacyUntil: async () => undefined, saveLegacyUntil: async () => {} },
    handlers,
    emit: (event) => events.push(event),
  });
  onTestFinished(() => connection.session.close());
  const tools = await connection.list('tools');
  const statuses = [];
  /** Resolves with the result, or with the failure. */
  const call = (name = 'export', input = {}) =>
    connection
      .callTool(
        tools.find((tool) => tool.name === name),
        input,
        { onProgress: ({ message }) => statuses.push(message) },
      )
      .catch((error) => error);
  return { call, statuses, tools, events };
}

const failure = (words, isOutcomeUnknown) => ({ message: expect.stringMatching(words), isOutcomeUnknown });

describe('a task of 2026-07-28', () => {
  test('gives its status as progress, asks each question once, and ends with its result', async () => {
    const server = await startTaskServer();
    const elicit = vi.fn(async () => ({ action: 'accept', content: { format: 'CSV' } }));
    const { call, statuses } = await connectTo(server.entry, { elicit });
    // The specification lets a server list a request for a while after it has the answer.
    const update = server.store.update.bind(server.store);
    const updates = vi.spyOn(server.store, 'update').mockResolvedValue(true);
    const called = call();
    const task = await server.nextTask();
    await expect.poll(() => statuses).toEqual(['working']);
    await task.status('集計中');
    await expect.poll(() => statuses).toEqual(['working', '集計中']);

    const answers = task.requireInput({ form: FORM });
    await expect.poll(() => updates.mock.calls).toHaveLength(1);
    const polls = server.count('tasks/get');
    await expect.poll(() => server.count('tasks/get')).toBeGreaterThan(polls + 1);
    await update(...updates.mock.calls[0]);
    expect(await answers).toEqual({ form: { action: 'accept', content: { format: 'CSV', zip: true } } });
    await task.complete(textResult('完了'));
    expect(await called).toEqual(textResult('完了'));
    expect([elicit.mock.calls.length, server.count('tools/call'), server.count('tasks/cancel')]).toEqual([1, 1, 0]);
  });

  test('outlives polls that fail, and a null in its result', async () => {
    const server = await startTaskServer();
    server.mishaps.push(503, 429, 500, 502);
    const called = (await connectTo(server.entry)).call();
    await (await server.nextTask()).complete({ content: [{ type: 'text', text: 'Done.', annotations: null }] });
    expect(await called).toEqual(textResult('Done.'));
    expect(server.count('tools/call')).toBe(1);
  });

  test.each([
    [
      'fails',
      (task) => task.fail({ code: -32603, message: 'ディスクが一杯' }),
      failure(/task failed: ディスクが一杯/, false),
    ],
    ['is cancelled there', (task, { store }) => store.cancel(task.taskId), failure(/cancelled at the server/, true)],
    ['is forgotten', (_, { store }) => store.close(), failure(/no longer knows.*could not be cancelled/s, true)],
    ['shows no progress', () => {}, failure(/no progress for 1 s.*change of its status.*asked to cancel/s, true), 1000],
    [
      'loses its server',
      (_, { stop }) => stop(),
      failure(/^\[connect\].*may have run, or still be running/s, true),
      1500,
    ],
    ['has an unreadable result', (task) => task.complete({ content: 'text' }), failure(/^\[protocol\].*content/, true)],
    [
      'asks for what the user refuses',
      (task) => void task.requireInput({ sampling: SAMPLING }).catch(() => {}),
      failure(/got no answer: Not allowed.*asked to cancel/s, true),
    ],
  ])('that %s says so, and whether its outcome is unknown', async (_, happen, expected, timeout = 60_000) => {
    const server = await startTaskServer();
    const sample = () => Promise.reject(new Error('Not allowed'));
    const called = (await connectTo({ ...server.entry, timeout }, { sample })).call();
    await happen(await server.nextTask(), server);
    expect(await called).toMatchObject(expected);
    expect(server.count('tools/call')).toBe(1);
  });

  test('whose local server dies is not started again', async () => {
    const place = workplace();
    const { call } = await connectTo({ command: process.execPath, args: [PROGRAM, join(place.cwd, 'log')] });
    const called = call();
    await expect.poll(() => place.read('log')).toContain('polled');
    process.kill(Number(/polled (\d+)/.exec(place.read('log'))[1]), 'SIGKILL');
    expect(await called).toMatchObject(failure(/may have run/, true));
    expect(place.read('log').match(/started/g)).toHaveLength(1);
  });

  test('is cancelled by Ctrl-C before the command stops its server', async () => {
    const place = workplace({ jobs: { command: process.execPath, args: [PROGRAM, 'log'] } });
    const { child, finished } = place.start(['call', 'jobs/export']);
    await expect.poll(() => place.read('log')).toContain('polled');
    child.kill('SIGINT');
    expect((await finished).code).toBe(130);
    expect(place.read('log')).toContain('cancelled');
  });
});

describe('a tool that runs only as a task of 2025-11-25', () => {
  test('runs past the timeout while its status changes, and has its question answered', async () => {
    const elicit = async () => ({ action: 'accept', content: { interpretation: 'snake' } });
    const { call, statuses } = await connectTo({ ...published('everything'), timeout: 3500 }, { elicit });
    const { content } = await call('simulate-research-query', { topic: 'python', ambiguous: true });
    expect(content[0].text).toContain('Research Report: python (snake)');
    expect(statuses).toContainEqual(expect.stringMatching(/^(Analyzing|Continuing|Generating)/));
  });

  const needsTask = { name: 'export', inputSchema: { type: 'object' }, execution: { taskSupport: 'required' } };

  test('is left out, with the reason, if its server offers no tasks', async () => {
    const { tools, events } = await connectTo(raw({ tools: ['echo', needsTask] }));
    expect(tools.map(({ name }) => name)).toEqual(['echo']);
    expect(events.find(({ finding }) => finding).finding.message).toMatch(/"export".*left out: it runs only as a task/);
  });

  const error = { code: -32602, message: 'No result' };
  const task = (status) => ({ taskId: 't', status, ttl: null, createdAt: '2027-01-01', lastUpdatedAt: '2027-01-01' });
  test.each([
    ['has failed', { result: task('failed') }, failure(/task failed: No result/, false)],
    ['is forgotten', { error }, failure(/No result.*could not be cancelled/s, true)],
  ])('tells from the status whether a task that %s has an unknown outcome', async (_, status, expected) => {
    const capabilities = { tools: {}, tasks: { requests: { tools: { call: {} } } } };
    const answers = {
      initialize: {
        result: { protocolVersion: '2025-11-25', capabilities, serverInfo: { name: 'old', version: '1' } },
      },
      'tools/call': { result: { task: task('working') } },
      'tasks/result': { error },
      'tasks/get': status,
      'tasks/cancel': { error },
    };
    const { call } = await connectTo(raw({ tools: [needsTask], answers }));
    expect(await call()).toMatchObject(expected);
  });
});
