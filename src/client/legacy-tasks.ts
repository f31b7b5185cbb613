import {
  type CallToolRequestParams,
  type CallToolResult,
  type Client,
  type RequestOptions,
  specTypeSchemas,
  type Tool,
} from '@modelcontextprotocol/client';
import { z } from 'zod';

const CREATED = z.looseObject({ task: z.looseObject({ taskId: z.string() }) });

/** Revision 2025-11-25 lets a tool refuse to run in any other way. */
export function needsTask({ execution }: Tool): boolean {
  return execution?.taskSupport === 'required';
}

/** Starts the call as a task, and waits for its result. The SDK's client no longer does this. */
export async function callAsTask(
  client: Client,
  params: CallToolRequestParams,
  options: RequestOptions,
): Promise<CallToolResult> {
  const {
    task: { taskId },
  } = await client.request({ method: 'tools/call', params: { ...params, task: {} } }, CREATED, options);
  try {
    return await client.request(
      { method: 'tasks/result', params: { taskId } },
      specTypeSchemas.CallToolResult,
      options,
    );
  } catch (error) {
    // Ending the wait does not end the task.
    if (options.signal?.aborted)
      client.request({ method: 'tasks/cancel', params: { taskId } }, z.unknown()).catch(() => {});
    throw error;
  }
}
