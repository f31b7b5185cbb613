import { setMaxListeners } from 'node:events';
import { type Client, SdkHttpError, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import type { ServerConfig } from '../config/server.ts';
import { explain } from '../failures/explain.ts';
import type { Phase } from '../failures/explanation.ts';
import { Failure } from '../failures/failure.ts';
import { ALL_LISTS, keepListening, onListChanges } from '../lists/changes.ts';
import type { ListKind } from '../lists/listing.ts';
import { Repairs } from '../messages/repairs.ts';
import { isChallenge, OAuthSession, usesOAuth } from '../oauth/oauth-session.ts';
import type { ConnectionOptions } from '../options.ts';
import type { TaskClient } from '../tasks/task-client.ts';
import { stopwatch, untilAborted } from '../timing.ts';
import { type ConnectedClient, handshake } from './handshake.ts';
import { capabilitiesOf, registerHandlers } from './server-requests.ts';
import { type Deadline, Watchdog } from './watchdog.ts';

/** A request may need a refresh, and then a sign-in for a wider scope. More than that is a loop. */
const MAX_CHALLENGES = 2;

/** Keeps one server connected: starts it when it is needed, signs in, and turns what goes wrong into a `Failure`. */
export class Session {
  /** The transport of the latest attempt, whether or not that succeeded. */
  transport: Transport | undefined;
  /** The client of the latest connection, whether or not that is still open. */
  client: Client | undefined;
  readonly repairs = new Repairs();

  readonly #config: ServerConfig;
  readonly #options: ConnectionOptions;
  readonly #onListsChanged: (kinds: ListKind[]) => void;
  readonly #oauth: OAuthSession | undefined;
  readonly #watchdog = new Watchdog();
  readonly #closed = new AbortController();
  /** The signals of the requests under way. Cancelling one also withdraws any question that the server asked. */
  readonly #signals = new Set<AbortSignal>();
  #connected: Promise<ConnectedClient> | undefined;

  constructor(config: ServerConfig, options: ConnectionOptions, onListsChanged: (kinds: ListKind[]) => void) {
    this.#config = config;
    this.#options = options;
    this.#onListsChanged = onListsChanged;
    // Each request under way listens to it.
    setMaxListeners(0, this.#closed.signal);
    this.#oauth = usesOAuth(config) ? new OAuthSession(config, options.oauth, this.repairs) : undefined;
  }

  /** Retries only where the server can't have acted: it asked for a sign-in, or had forgotten the session. */
  async request<Result>(
    phase: Phase,
    cancel: AbortSignal | undefined,
    send: (client: TaskClient, deadline: Deadline) => Promise<Result>,
    { sendsOnce = false } = {},
  ): Promise<Result> {
    const stops = [this.#closed.signal, ...(cancel ? [cancel] : [])];
    const ms = phase === 'tool' ? this.#config.timeoutMs : this.#config.startupTimeoutMs;
    let challenges = 0;
    let hasReconnected = false;
    for (;;) {
      const opening = this.#open();
      let connected: ConnectedClient | undefined;
      try {
        connected = await untilAborted(opening, ...stops);
        const { client } = connected;
        return await this.#watchdog.watch(ms, stops, async (deadline) => {
          this.#signals.add(deadline.signal);
          return send(client, deadline).finally(() => this.#signals.delete(deadline.signal));
        });
      } catch (error) {
        for (const stop of stops) stop.throwIfAborted();
        if (this.#oauth && isChallenge(error) && challenges++ < MAX_CHALLENGES) {
          await untilAborted(this.#oauth.authorize(error, AbortSignal.any(stops)), ...stops);
          if (connected && sendsOnce)
            throw new Failure('auth', 'The server wanted a new sign-in, which it now has.', 'Call it again.');
        } else if (connected && isForgottenSession(error, connected.transport) && !hasReconnected && !sendsOnce) {
          hasReconnected = true;
          if (this.#connected === opening) this.#connected = undefined;
          await connected.client.close();
        } else {
          throw explain(error, connected ? phase : 'connect', this.#config, connected?.transport ?? this.transport);
        }
      }
    }
  }

  /** Answers a request from the server. The time that this takes doesn't count towards any timeout. */
  runHandler<Result>(signal: AbortSignal, handler: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    return this.#watchdog.pausedFor(() => handler(AbortSignal.any([signal, this.#closed.signal, ...this.#signals])));
  }

  async close(): Promise<void> {
    this.#closed.abort();
    const { transport } = this;
    if (transport instanceof StreamableHTTPClientTransport) {
      await untilAborted(transport.terminateSession(), AbortSignal.timeout(1000)).catch(() => {});
    }
    await transport?.close();
  }

  #open(): Promise<ConnectedClient> {
    if (this.#connected) return this.#connected;
    const opening = this.#connect();
    this.#connected = opening;
    const forget = (): void => {
      if (this.#connected === opening) this.#connected = undefined;
    };
    opening.then(({ client }) => Object.assign(client, { onclose: forget }), forget);
    return opening;
  }

  async #connect(): Promise<ConnectedClient> {
    const { name, startupTimeoutMs } = this.#config;
    const { eraStore, handlers = {}, watchesLists } = this.#options;
    const elapsed = stopwatch();
    const connected = await this.#watchdog.watch(startupTimeoutMs, [this.#closed.signal], ({ signal }) =>
      handshake(this.#config, {
        capabilities: capabilitiesOf(handlers),
        eraStore,
        oauth: this.#oauth,
        repairs: this.repairs,
        signal,
        prepare: ({ client, transport }) => {
          this.transport = transport;
          onListChanges(client, this.#onListsChanged);
          registerHandlers(client, handlers, (signal, handler) => this.runHandler(signal, handler));
        },
      }),
    );
    this.client = connected.client;
    this.#onListsChanged(ALL_LISTS);
    if (watchesLists) void keepListening(connected.client, this.#onListsChanged);
    this.#options.emit({
      type: 'connect',
      server: name,
      revision: connected.client.getNegotiatedProtocolVersion() ?? '',
      given: Object.keys(this.#config.transport === 'stdio' ? this.#config.env : this.#config.headers),
      ms: elapsed(),
    });
    return connected;
  }
}

/** The specification says 404. Many servers answer 400, with a message about the session. */
function isForgottenSession(error: unknown, transport: Transport): boolean {
  if (!transport.sessionId || !(error instanceof SdkHttpError)) return false;
  return error.status === 404 || (error.status === 400 && /session|not initialized/i.test(error.message));
}
