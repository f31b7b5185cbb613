import { isSpecType, type JSONRPCMessage, type Server } from '@modelcontextprotocol/server';
import { EnglishRefusal } from '../../base/refusal.ts';
import type { ResourceTemplateDefinition } from '../definitions.ts';
import { handleWithinLimits, type Requester } from '../handlers/capability.ts';
import { templateMatcher } from '../handlers/resources.ts';

const MAX_WATCHED = 1000;

/** The resources that one stdio client has subscribed to, in either era. */
export class Subscriptions<Context> {
  readonly #templates: ResourceTemplateDefinition<Context>[];
  readonly #requester: Requester<Context>;
  readonly #match: ReturnType<typeof templateMatcher<Context>>;
  /** By URI. A subscriber is the id of a `subscriptions/listen`, or null for the legacy era's `resources/subscribe`. */
  readonly #watched = new Map<string, { subscribers: Set<unknown>; stop: Promise<() => void> }>();
  #server: Server | undefined;

  constructor(templates: ResourceTemplateDefinition<Context>[], requester: Requester<Context>) {
    this.#templates = templates;
    this.#requester = requester;
    this.#match = templateMatcher(templates);
  }

  attach(server: Server): Server {
    const subscribe = this.#templates.some(({ watch }) => watch);
    const listChanged = this.#templates.some(({ watchList }) => watchList);
    if (!subscribe && !listChanged) return server;
    this.#server = server;
    server.registerCapabilities({ resources: { subscribe, listChanged } });
    server.setRequestHandler('resources/subscribe', ({ params }) =>
      handleWithinLimits(this.#requester, () => this.#add(null, params.uri).then(() => ({}))),
    );
    server.setRequestHandler('resources/unsubscribe', ({ params }) => {
      this.#remove(null, [params.uri]);
      return {};
    });
    const announce = (): void => void server.sendResourceListChanged().catch(() => {});
    const stops = this.#templates.map((template) => template.watchList?.(this.#requester.caller.context, announce));
    server.onclose = () => {
      for (const stop of stops) stop?.();
    };
    return server;
  }

  /** Delays a `subscriptions/listen` until its resources are watched, so that no change after its answer is missed. */
  async intercept(message: JSONRPCMessage, deliver: () => void): Promise<void> {
    if (isSpecType.CancelledNotification(message)) this.#remove(message.params.requestId, [...this.#watched.keys()]);
    if ('id' in message && isSpecType.SubscriptionsListenRequest(message)) {
      const uris = message.params.notifications.resourceSubscriptions ?? [];
      // The protocol has no way to refuse one URI of several.
      await Promise.allSettled(uris.map((uri) => this.#add(message.id, uri)));
    }
    deliver();
  }

  async #add(subscriber: unknown, uri: string): Promise<void> {
    let watched = this.#watched.get(uri);
    if (!watched) {
      if (this.#watched.size >= MAX_WATCHED)
        throw new EnglishRefusal(`At most ${MAX_WATCHED} resources can be watched.`);
      const { template, variables } = this.#match(uri);
      if (!template.watch) return;
      const changed = (): void => void this.#server?.sendResourceUpdated({ uri }).catch(() => {});
      watched = { subscribers: new Set(), stop: template.watch(variables, this.#requester.caller.context, changed) };
      this.#watched.set(uri, watched);
      watched.stop.catch(() => this.#watched.delete(uri));
    }
    watched.subscribers.add(subscriber);
    await watched.stop;
  }

  #remove(subscriber: unknown, uris: string[]): void {
    for (const uri of uris) {
      const watched = this.#watched.get(uri);
      if (!watched?.subscribers.delete(subscriber) || watched.subscribers.size) continue;
      this.#watched.delete(uri);
      watched.stop.then((stop) => stop()).catch(() => {});
    }
  }
}
