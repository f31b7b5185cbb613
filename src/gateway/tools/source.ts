import type { Progress, Tool } from '@modelcontextprotocol/server';
import type { Caller } from '../../guard/caller.ts';
import { findTool as findIn, type ToolRequest, type ToolSource } from '../../guard/tools/source.ts';
import { zodTools } from '../../guard/tools/zod-tools.ts';
import { callTool } from '../calls/calling.ts';
import { collect } from '../calls/collecting.ts';
import { hasEnded } from '../calls/held-call.ts';
import { findTool, isAllowedFor, listTools } from '../calls/offering.ts';
import type { CatalogEntry } from '../gateway.ts';
import { answerOf } from './call-status.ts';
import type { ToolContext } from './context.ts';
import { getApproval } from './get-approval.ts';
import { listApprovals } from './list-approvals.ts';
import { replyToComment } from './reply-to-comment.ts';
import { heldCallTasks } from './tasks.ts';

const ownTools = zodTools([getApproval, listApprovals, replyToComment]);

/** The name of every server's tool has this in it, and none of the gateway's own has. */
function isFromServer(name: string): boolean {
  return name.includes('__');
}

/** The guard lets a read token call what has `readOnlyHint`, so for such a token only a trusted server's hint stays. */
function shownTo({ context }: Caller<ToolContext>, found: CatalogEntry): Tool {
  return isAllowedFor(context.agent, found) ? found.offered : { ...found.offered, annotations: undefined };
}

function progressTo(progressToken: string | number | undefined, { notify }: ToolRequest) {
  if (progressToken === undefined) return undefined;
  // The app may have gone away.
  return ({ progress, total, message }: Progress): void =>
    void notify({ method: 'notifications/progress', params: { progressToken, progress, total, message } }).catch(
      () => {},
    );
}

export const gatewayTools: ToolSource<ToolContext> = {
  tasks: heldCallTasks,

  async list(caller) {
    const { gateway, agent } = caller.context;
    const offered = (await listTools(gateway, agent)).map((found) => shownTo(caller, found));
    return [...offered, ...(await ownTools.list(caller))];
  },

  async find(name, caller) {
    if (!isFromServer(name)) return findIn(ownTools, caller, name);
    const found = await findTool(caller.context.gateway, caller.context.agent, name);
    return found && shownTo(caller, found);
  },

  async call(params, caller, request) {
    const { context } = caller;
    const { gateway, agent } = context;
    if (!isFromServer(params.name)) return ownTools.call(params, caller, request);
    const answer = await callTool(gateway, agent, params.name, {
      arguments: params.arguments ?? {},
      bytes: request.bytes,
      signal: request.signal,
      onProgress: progressTo(params._meta?.progressToken, request),
    });
    if ('result' in answer) return answer.result;
    const { held } = answer;
    if (request.answerWithTask && !hasEnded(held)) return request.answerWithTask(held.approval.id);
    return answerOf(held, context, await collect(gateway, agent, held));
  },
};
