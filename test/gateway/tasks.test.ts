import { expect, test } from 'vitest';
import { PASS_ALL, startGateway } from '../support/gateway.ts';
import { textResult, workplace } from '../support/host.ts';
import { startTaskServer } from '../support/task-server.ts';

test("a passed call gives its task's status and result without credentials, and its app can cancel it", async () => {
  const server = await startTaskServer();
  const headers = { Authorization: 'Bearer dummy-jobs-token' };
  const { chief } = await startGateway({ jobs: { ...server.entry, headers, rules: PASS_ALL } });
  const statuses = [];
  const called = chief.use('jobs__export', {}, { onprogress: ({ message }) => statuses.push(message) });
  const task = await server.nextTask();
  await task.status('Using dummy-jobs-token');
  await expect.poll(() => statuses).toContain('Using ***');
  await task.complete(textResult('完了 dummy-jobs-token'));
  expect((await called).content).toEqual(textResult('完了 ***').content);

  const stop = new AbortController();
  chief.use('jobs__export', {}, { signal: stop.signal }).catch(() => {});
  const { signal } = await server.nextTask();
  stop.abort();
  await expect.poll(() => signal.aborted).toBe(true);
  expect(server.count('tools/call')).toBe(2);
});

test('a held call starts one task once it is approved, and is running until that ends, however it ends', async () => {
  const server = await startTaskServer();
  const { chief } = await startGateway({ jobs: server.entry });
  const asksAnyway = () => {
    const get = server.store.get.bind(server.store);
    const inputRequests = { form: { method: 'elicitation/create', params: {} } };
    server.store.get = async (...given) => ({ ...(await get(...given)), status: 'input_required', inputRequests });
  };
  const endings = [
    ['completed', (task) => task.complete(textResult('完了')), { outcome: 'succeeded', result: textResult('完了') }],
    ['failed', (task) => task.fail({ code: -32603, message: 'Disk full' }), { outcome: 'failed' }],
    ['forgotten', () => server.store.close(), { outcome: 'unknown' }],
    ['asking for input', asksAnyway, { outcome: 'unknown' }],
  ];
  for (const [index, [name, end, expected]] of endings.entries()) {
    const request = await chief.hold('jobs__export');
    expect(server.count('tools/call'), name).toBe(index);
    await chief.approve(request);
    const task = await server.nextTask();
    expect((await chief.read(request)).outcome, name).toBe('running');
    await end(task);
    expect(await chief.read(request, 50), name).toMatchObject(expected);
    expect(server.count('tools/call'), name).toBe(index + 1);
  }
});

test("Ringi's host shows a held call's review link at once, leaves the request open, and later gets its result", async () => {
  const server = await startTaskServer();
  const { origin, chief } = await startGateway({ jobs: server.entry });
  const headers = { Authorization: `Bearer ${chief.token}` };
  const place = workplace({ team: { url: `${origin}/api/gateway`, headers } });
  const called = await place.ringi(['call', 'team/jobs__export', '--json']);
  const request = JSON.parse(called.stdout)._meta['ringi/approval'];
  const ran = await place.run(['--allow', '*'], [['team__jobs__export']]);
  for (const { stderr } of [called, ran]) {
    expect(stderr).toContain(`waits for a person's approval at:\n    ${request.review_url}\n`);
    expect(stderr).not.toMatch(/credentials|upstream/);
  }
  expect(ran.results()[0]).toContain(request.review_url);
  expect([called.code, (await chief.read(request)).state]).toEqual([1, 'pending']);

  await chief.approve(request);
  await (await server.nextTask()).complete(textResult('完了'));
  await expect.poll(async () => (await chief.call('list_approvals')).approvals[0].outcome).toBe('succeeded');
  expect(await place.ringi(['call', 'team/jobs__export'])).toMatchObject({ code: 0, stdout: '完了\n' });
  expect(server.count('tools/call')).toBe(1);
});
