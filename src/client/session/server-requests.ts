import type {
  Client,
  ClientCapabilities,
  CreateMessageRequestParams,
  CreateMessageResult,
  ElicitRequestParams,
  ElicitResult,
} from '@modelcontextprotocol/client';

/** Answers to what a server may ask of its client. A capability is declared only if it has a handler here. */
export interface ServerRequestHandlers {
  /** Asks a person to fill in a form, or to open a URL. The URL is the server's, and has not been checked. */
  elicit?(request: ElicitRequestParams, signal: AbortSignal): Promise<ElicitResult>;
  /** Runs a model on the server's messages. */
  sample?(request: CreateMessageRequestParams, signal: AbortSignal): Promise<CreateMessageResult>;
}

export type RunHandler = <Result>(
  signal: AbortSignal,
  handler: (signal: AbortSignal) => Promise<Result>,
) => Promise<Result>;

export function capabilitiesOf({ elicit, sample }: ServerRequestHandlers): ClientCapabilities {
  return {
    ...(elicit && { elicitation: { form: { applyDefaults: true }, url: {} } }),
    ...(sample && { sampling: {} }),
  };
}

/** One set of handlers serves both eras: the SDK also runs them for an `input_required` result. */
export function registerHandlers(client: Client, { elicit, sample }: ServerRequestHandlers, run: RunHandler): void {
  if (elicit) {
    client.setRequestHandler('elicitation/create', ({ params }, { mcpReq }) =>
      run(mcpReq.signal, (signal) => elicit(params, signal)),
    );
  }
  if (sample) {
    client.setRequestHandler('sampling/createMessage', ({ params }, { mcpReq }) =>
      run(mcpReq.signal, (signal) => sample(params, signal)),
    );
  }
}
