import { type Client, SdkHttpError, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import type { ServerConfig } from '../config/server.ts';
import { stopwatch } from '../events.ts';
import type { User } from '../user.ts';
import { keepListening, onListChanges } from './changes.ts';
import { explain, type Phase } from './explain.ts';
import { handshake, type Link } from './handshake.ts';
import type { Kind } from './listing.ts';
import { isChallenge, OAuthSession, usesOAuth } from './oauth.ts';
import { answerRequests, capabilitiesOf, type Services } from './server-requests.ts';
import { untilAborted, type Watch, Watchdog } from './waiting.ts';

/** A refresh and then a step-up may both be needed. More than that is a loop. */
const MAX_CHALLENGES = 2;

export interface SessionOptions extends Services {
  /** Whether to hear of changes, which a command that ends at once has no use for. */
  listens?: boolean;
  /** Opens a sign-in page. By default the user is asked. */
  visit?: User['visit'];
}

/** Keeps one server connected: starts it when it is needed, signs in, and turns what goes wrong into a `Failure`. */
export class Session {
  /** Of the latest attempt, whether or not that succeeded. */
  transport: Transport | undefined;
  /** Of the latest connection, whether or not that is still open. */
  client: Client | undefined;

  readonly #config: ServerConfig;
  readonly #options: SessionOptions;
  readonly #onChange: (kinds?: Kind[]) => void;
  readonly #oauth: OAuthSession | undefined;
  readonly #watchdog = new Watchdog();
  readonly #closed = new AbortController();
  /** Of the requests under way, so that cancelling one also withdraws a question that the server asked for it. */
  readonly #signals = new Set<AbortSignal>();
  #link: Promise<Link> | undefined;

  constructor(config: ServerConfig, options: SessionOptions, onChange: (kinds?: Kind[]) => void) {
    this.#config = config;
    this.#options = options;
    this.#onChange = onChange;
    this.#oauth = usesOAuth(config) ? new OAuthSession(config, options.visit ?? options.user?.visit) : undefined;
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

  /** Runs a question that the server has for the user, off the clock of its requests. */
  asking<Result>(own: AbortSignal, ask: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    return this.#watchdog.pausedFor(() => ask(AbortSignal.any([own, this.#closed.signal, ...this.#signals])));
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
    const elapsed = stopwatch();
    const link = await this.#watchdog.watch(startupTimeoutMs, [this.#closed.signal], ({ signal }) =>
      handshake(this.#config, {
        capabilities: capabilitiesOf(this.#options),
        authProvider: this.#oauth,
        signal,
        prepare: ({ client, transport }) => {
          this.transport = transport;
          onListChanges(client, this.#onChange);
          answerRequests(client, name, this.#options, (own, ask) => this.asking(own, ask));
        },
      }),
    );
    this.client = link.client;
    this.#onChange();
    if (this.#options.listens) void keepListening(link.client, this.#onChange);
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
