import {
  type CreateMessageRequestParams,
  type CreateMessageResult,
  type ElicitRequestParams,
  type ElicitResult,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/client';
import { Failure } from '../../client/failures/failure.ts';
import { isWebPage } from '../../client/oauth/oauth-session.ts';
import type { ServerRequestHandlers } from '../../client/session/server-requests.ts';
import type { Emit } from '../events.ts';
import type { User } from '../user.ts';

const MAX_SAMPLING_TOKENS = 2000;
const USER_REJECTED = -1;

/** The parts of the host that answer a server's requests. */
export interface Responders {
  emit: Emit;
  user?: User;
  /** Runs the model on a server's messages. Absent where there is no model. */
  sample?: ServerRequestHandlers['sample'];
}

async function askUser(
  user: User,
  server: string,
  request: ElicitRequestParams,
  signal: AbortSignal,
): Promise<ElicitResult> {
  if (request.mode !== 'url') return user.fillForm(server, request, signal);
  const url = URL.parse(request.url);
  if (!url || !isWebPage(url)) return { action: 'decline' };
  return { action: (await user.openPage(server, request.message, url, signal)) ? 'accept' : 'decline' };
}

/** Puts each of this server's requests to the user. With no user, it turns them down. */
export function handlersFor(server: string, { emit, user, sample }: Responders): ServerRequestHandlers {
  async function elicit(request: ElicitRequestParams, signal: AbortSignal): Promise<ElicitResult> {
    const result: ElicitResult = user ? await askUser(user, server, request, signal) : { action: 'cancel' };
    const outcome = user ? result.action : 'cancel, since there is no terminal';
    emit({ type: 'answer', server, request: request.mode ?? 'form', outcome, sent: result.content });
    return result;
  }
  if (!sample) return { elicit };

  return {
    elicit,
    async sample(asked: CreateMessageRequestParams, signal: AbortSignal): Promise<CreateMessageResult> {
      if (asked.tools?.length)
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'This host does not sample with tools.');
      const request = { ...asked, maxTokens: Math.min(asked.maxTokens, MAX_SAMPLING_TOKENS) };
      if (!(await user?.approveSampling(server, request, signal))) {
        const outcome = user ? 'decline' : 'decline, since there is no terminal';
        emit({ type: 'answer', server, request: 'sampling', outcome });
        throw new ProtocolError(USER_REJECTED, 'The user did not allow sampling.');
      }
      const result = await sample(request, signal).catch((error) => {
        if (error instanceof Failure) emit({ type: 'finding', server, finding: error.finding });
        // A provider's error can quote the key, so none of it goes to the server.
        throw new ProtocolError(ProtocolErrorCode.InternalError, 'The model did not answer.');
      });
      emit({ type: 'answer', server, request: 'sampling', outcome: 'accept', sent: result.content });
      return result;
    },
  };
}
