import { isSpecType, type JSONRPCMessage, type Server } from '@modelcontextprotocol/server';
import { EnglishRefusal } from '../base/refusal.ts';
import type { ResourceTemplateDefinition } from './definitions.ts';
import { answer, type Exchange } from './feature.ts';
import { templateMatcher } from './resources.ts';

const MAX_WATCHED = 1000;

/** The resources that one stdio client wants to hear about, in either era. */
export class Subscriptions<Context> {
  readonly #templates: ResourceTemplateDefinition<Context>[];
  readonly #exchange: Exchange<Context>;
  readonly #match: ReturnType<typeof templateMatcher<Context>>;
  /** By URI. A holder is the id of a `subscriptions/listen`, or null for the old era's `resources/subscribe`. */
  readonly #watched = new Map<string, { holders: Set<unknown>; stop: Promise<() => void> }>();
  #server: Server | undefined;

  constructor(templates: ResourceTemplateDefinition<Context>[], exchange: Exchange<Context>) {
    this.#templates = templates;
    this.#exchange = exchange;
    this.#match = templateMatcher(templates);
  }

  attach(server: Server): Server {
    const subscribe = this.#templates.some(({ watch }) => watch);
    const listChanged = this.#templates.some(({ watchList }) => watchList);
    if (!subscribe && !listChanged) return server;
    this.#server = server;
    server.registerCapabilities({ resources: { subscribe, listChanged } });
    server.setRequestHandler('resources/subscribe', ({ params }) =>
      answer(this.#exchange, () => this.#add(null, params.uri).then(() => ({}))),
    );
    server.setRequestHandler('resources/unsubscribe', ({ params }) => {
      this.#remove(null, [params.uri]);
      return {};
    });
    const announce = (): void => void server.sendResourceListChanged().catch(() => {});
    const stops = this.#templates.map((template) => template.watchList?.(this.#exchange.caller.context, announce));
    server.onclose = () => {
      for (const stop of stops) stop?.();
    };
    return server;
  }

  /** Holds a `subscriptions/listen` back until the watching has begun, so that no change after its answer is missed. */
  async overhear(message: JSONRPCMessage, deliver: () => void): Promise<void> {
    if (isSpecType.CancelledNotification(message)) this.#remove(message.params.requestId, [...this.#watched.keys()]);
    if ('id' in message && isSpecType.SubscriptionsListenRequest(message)) {
      const uris = message.params.notifications.resourceSubscriptions ?? [];
      // The protocol has no way to refuse one URI of several.
      await Promise.allSettled(uris.map((uri) => this.#add(message.id, uri)));
    }
    deliver();
  }

  async #add(holder: unknown, uri: string): Promise<void> {
    let watched = this.#watched.get(uri);
    if (!watched) {
      if (this.#watched.size >= MAX_WATCHED)
        throw new EnglishRefusal(`At most ${MAX_WATCHED} resources can be watched.`);
      const { template, variables } = this.#match(uri);
      if (!template.watch) return;
      const changed = (): void => void this.#server?.sendResourceUpdated({ uri }).catch(() => {});
      watched = { holders: new Set(), stop: template.watch(variables, this.#exchange.caller.context, changed) };
      this.#watched.set(uri, watched);
      watched.stop.catch(() => this.#watched.delete(uri));
    }
    watched.holders.add(holder);
    await watched.stop;
  }

  #remove(holder: unknown, uris: string[]): void {
    for (const uri of uris) {
      const watched = this.#watched.get(uri);
      if (!watched?.holders.delete(holder) || watched.holders.size) continue;
      this.#watched.delete(uri);
      watched.stop.then((stop) => stop()).catch(() => {});
    }
  }
}
