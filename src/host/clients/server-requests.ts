import {
  type Client,
  type ClientCapabilities,
  type CreateMessageRequestParams,
  type CreateMessageResult,
  type ElicitRequestParams,
  type ElicitResult,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/client';
import type { Emit } from '../events.ts';
import { Failure } from '../failure.ts';
import type { User } from '../user.ts';
import { isWebPage } from './oauth.ts';

const MAX_SAMPLING_TOKENS = 2000;
const USER_REJECTED = -1;

export type Sample = (request: CreateMessageRequestParams, signal: AbortSignal) => Promise<CreateMessageResult>;

/** What a connection may use of the host. */
export interface Services {
  emit: Emit;
  user?: User;
  /** Runs the model on a server's messages. Absent where there is no model. */
  sample?: Sample;
}

export function capabilitiesOf({ sample }: Services): ClientCapabilities {
  return { elicitation: { form: { applyDefaults: true }, url: {} }, ...(sample && { sampling: {} }) };
}

export async function elicit(
  server: string,
  params: ElicitRequestParams,
  { user, emit }: Services,
  signal: AbortSignal,
): Promise<ElicitResult> {
  let result: ElicitResult = { action: 'cancel' };
  if (params.mode !== 'url') result = (await user?.fillForm(server, params, signal)) ?? result;
  else if (user) {
    const url = URL.parse(params.url);
    result = {
      action: url && isWebPage(url) && (await user.visit(server, params.message, url, signal)) ? 'accept' : 'decline',
    };
  }
  const outcome = user ? result.action : 'cancel, since there is no terminal';
  emit({ type: 'answer', server, request: params.mode ?? 'form', outcome, sent: result.content });
  return result;
}

/** One set of handlers serves both eras: the SDK also runs them for an `input_required` result. */
export function answerRequests(
  client: Client,
  server: string,
  services: Services,
  whileAsking: <Result>(signal: AbortSignal, ask: (signal: AbortSignal) => Promise<Result>) => Promise<Result>,
): void {
  const { user, emit, sample } = services;
  client.setRequestHandler('elicitation/create', ({ params }, { mcpReq }) =>
    whileAsking(mcpReq.signal, (signal) => elicit(server, params, services, signal)),
  );
  if (!sample) return;
  client.setRequestHandler('sampling/createMessage', ({ params }, { mcpReq }) =>
    whileAsking(mcpReq.signal, async (signal) => {
      if (params.tools?.length)
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'This host does not sample with tools.');
      const request = { ...params, maxTokens: Math.min(params.maxTokens, MAX_SAMPLING_TOKENS) };
      if (!(await user?.approveSampling(server, request, signal))) {
        emit({
          type: 'answer',
          server,
          request: 'sampling',
          outcome: user ? 'decline' : 'decline, since there is no terminal',
        });
        throw new ProtocolError(USER_REJECTED, 'The user did not allow sampling.');
      }
      const result = await sample(request, signal).catch((error) => {
        if (error instanceof Failure) emit({ type: 'finding', server, finding: error.finding });
        // A provider's error can quote the key, so the server learns nothing of it.
        throw new ProtocolError(ProtocolErrorCode.InternalError, 'The model did not answer.');
      });
      emit({ type: 'answer', server, request: 'sampling', outcome: 'accept', sent: result.content });
      return result;
    }),
  );
}
