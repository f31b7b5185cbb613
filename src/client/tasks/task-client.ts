import {
  CLIENT_CAPABILITIES_META_KEY,
  Client,
  type ClientCapabilities,
  type ClientContext,
  type ClientExtensionContext,
  type ClientOptions,
  type Implementation,
} from '@modelcontextprotocol/client';
import { TASKS_EXTENSION_ID, TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import type { JsonObject } from '../json.ts';
import { GATEWAY_NAME } from '../ringi-gateway.ts';

/** The SDK's client with the Tasks extension of revision 2026-07-28. */
export class TaskClient extends Client {
  readonly tasks: TasksClientExtension = new TasksClientExtension();

  constructor(identity: Implementation, options: ClientOptions) {
    super(identity, options);
    // The `extensions` option would declare it to every server, also in an `initialize`, whose revisions lack it.
    const context: Pick<ClientExtensionContext, 'client' | 'acceptResultType'> = {
      client: this,
      acceptResultType: (method, type) => void this.acceptResultType(method, type),
    };
    this.tasks.setup(context as ClientExtensionContext);
  }

  /** Gives a task's request to the handler that any other would get, with the SDK's checks. Nothing if there is none. */
  answer(
    id: string,
    request: { method: string; params?: JsonObject },
    signal: AbortSignal,
  ): Promise<JsonObject> | undefined {
    const { method, params } = request;
    const context = { mcpReq: { id, method, signal } } as ClientContext;
    return this._getRequestHandler(method)?.({ jsonrpc: '2.0', id, method, params }, context);
  }

  protected override _outboundMetaEnvelope(): Readonly<JsonObject> | undefined {
    const envelope = super._outboundMetaEnvelope();
    // The gateway's tasks are held calls, which wait for people for hours, and to cancel one withdraws the request.
    // A client without the extension gets the review link at once, and can collect the result later.
    if (!envelope || this.getServerVersion()?.name === GATEWAY_NAME) return envelope;
    const declared = envelope[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities;
    const extensions = { ...declared.extensions, [TASKS_EXTENSION_ID]: {} };
    return { ...envelope, [CLIENT_CAPABILITIES_META_KEY]: { ...declared, extensions } };
  }
}
