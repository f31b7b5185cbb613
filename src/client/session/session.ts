import { type Client, SdkHttpError, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import type { ServerConfig } from '../config/server.ts';
import { explain, type Phase } from '../failures/explain.ts';
import { keepListening, onListChanges } from '../lists/changes.ts';
import type { Kind } from '../lists/listing.ts';
import { isChallenge, OAuthSession, usesOAuth } from '../oauth/oauth-session.ts';
import type { ConnectionOptions } from '../options.ts';
import { stopwatch, untilAborted } from '../timing.ts';
import { handshake, type Link } from './handshake.ts';
import { capabilitiesOf, registerHandlers } from './server-requests.ts';
import { type Watch, Watchdog } from './watchdog.ts';

/** A refresh and then a step-up may both be needed. More than that is a loop. */
const MAX_CHALLENGES = 2;

/** Keeps one server connected: starts it when it is needed, signs in, and turns what goes wrong into a `Failure`. */
export class Session {
  /** Of the latest attempt, whether or not that succeeded. */
  transport: Transport | undefined;
  /** Of the latest connection, whether or not that is still open. */
  client: Client | undefined;

  readonly #config: ServerConfig;
  readonly #options: ConnectionOptions;
  readonly #onChange: (kinds?: Kind[]) => void;
  readonly #oauth: OAuthSession | undefined;
  readonly #watchdog = new Watchdog();
  readonly #closed = new AbortController();
  /** Of the requests under way, so that cancelling one also withdraws a question that the server asked for it. */
  readonly #signals = new Set<AbortSignal>();
  #link: Promise<Link> | undefined;

  constructor(config: ServerConfig, options: ConnectionOptions, onChange: (kinds?: Kind[]) => void) {
    this.#config = config;
    this.#options = options;
    this.#onChange = onChange;
    this.#oauth = usesOAuth(config) ? new OAuthSession(config, options.oauth) : undefined;
  }

  /** Sends again only after an answer which says that the server did nothing. */
  async request<Result>(
    phase: Phase,
    cancel: AbortSignal | undefined,
    send: (client: Client, watch: Watch, isRetry: boolean) => Promise<Result>,
  ): Promise<Result> {
    const stops = [this.#closed.signal, ...(cancel ? [cancel] : [])];
    const stop = AbortSignal.any(stops);
    const ms = phase === 'tool' ? this.#config.timeoutMs : this.#config.startupTimeoutMs;
    let challenges = 0;
    let hasReconnected = false;
    for (;;) {
      const opening = this.#open();
      let link: Link | undefined;
      try {
        link = await untilAborted(opening, stop);
        const { client } = link;
        return await this.#watchdog.watch(ms, stops, async (watch) => {
          this.#signals.add(watch.signal);
          return send(client, watch, hasReconnected).finally(() => this.#signals.delete(watch.signal));
        });
      } catch (error) {
        stop.throwIfAborted();
        if (this.#oauth && isChallenge(error) && challenges++ < MAX_CHALLENGES) {
          await untilAborted(this.#oauth.authorize(error, stop), stop);
        } else if (link && isForgottenSession(error, link.transport) && !hasReconnected) {
          hasReconnected = true;
          if (this.#link === opening) this.#link = undefined;
          await link.client.close();
        } else {
          throw explain(error, link ? phase : 'connect', this.#config, link?.transport ?? this.transport);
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

  #open(): Promise<Link> {
    if (this.#link) return this.#link;
    const opening = this.#connect();
    this.#link = opening;
    const forget = (): void => {
      if (this.#link === opening) this.#link = undefined;
    };
    opening.then(({ client }) => Object.assign(client, { onclose: forget }), forget);
    return opening;
  }

  async #connect(): Promise<Link> {
    const { name, startupTimeoutMs } = this.#config;
    const { eraStore, handlers = {}, watchesLists } = this.#options;
    const elapsed = stopwatch();
    const link = await this.#watchdog.watch(startupTimeoutMs, [this.#closed.signal], ({ signal }) =>
      handshake(this.#config, {
        capabilities: capabilitiesOf(handlers),
        eraStore,
        authProvider: this.#oauth,
        signal,
        prepare: ({ client, transport }) => {
          this.transport = transport;
          onListChanges(client, this.#onChange);
          registerHandlers(client, handlers, (signal, handler) => this.runHandler(signal, handler));
        },
      }),
    );
    this.client = link.client;
    this.#onChange();
    if (watchesLists) void keepListening(link.client, this.#onChange);
    this.#options.emit({
      type: 'connect',
      server: name,
      revision: link.client.getNegotiatedProtocolVersion() ?? '',
      given: Object.keys(this.#config.transport === 'stdio' ? this.#config.env : this.#config.headers),
      ms: elapsed(),
    });
    return link;
  }
}

/** The specification says 404. Many servers say 400, and name the session. */
function isForgottenSession(error: unknown, transport: Transport): boolean {
  if (!transport.sessionId || !(error instanceof SdkHttpError)) return false;
  return error.status === 404 || (error.status === 400 && /session|not initialized/i.test(error.message));
}
