import { type DetailedTask, TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import type { TaskSource } from '../tools/source.ts';
import { handleWithinLimits, type Requester, withSafeErrors } from './capability.ts';

/** The SDK's extension for one caller. The source keeps the tasks, so one that is created here exists already. */
export function tasksExtension<Context>(source: TaskSource<Context>, requester: Requester<Context>): TasksExtension {
  const { caller } = requester;
  const get = (taskId: string): Promise<DetailedTask | undefined> =>
    withSafeErrors(requester, () => source.get(taskId, caller));
  return new TasksExtension({
    async create({ context }) {
      const task = await get(String(context?.taskId));
      if (!task) throw new Error('A call was answered with a task that does not exist');
      const { taskId, status, statusMessage, createdAt, lastUpdatedAt, ttlMs, pollIntervalMs } = task;
      return { taskId, status, statusMessage, createdAt, lastUpdatedAt, ttlMs, pollIntervalMs };
    },
    get,
    // No task asks for input, and answers that were not asked for are ignored.
    update: async (taskId) => !!(await get(taskId)),
    cancel: (taskId) => handleWithinLimits(requester, () => source.cancel(taskId, caller)),
  });
}
