import {
  type CallToolRequestOptions,
  type CallToolRequestParams,
  type CallToolResult,
  type Client,
  type GetPromptResult,
  isInputRequiredResult,
  type Progress,
  ProtocolError,
  ProtocolErrorCode,
  type ReadResourceResult,
  type Tool,
  UrlElicitationRequiredError,
} from '@modelcontextprotocol/client';
import { offersTool, type ServerConfig } from './config/server.ts';
import { Failure, type Finding, findingOf } from './failures/failure.ts';
import { InputRequired } from './failures/protocol-errors.ts';
import { fingerprint, type JsonObject } from './json.ts';
import { fetchListing, type ListItems, type Listing, type ListKind } from './lists/listing.ts';
import type { ConnectionOptions } from './options.ts';
import { Session } from './session/session.ts';
import type { Deadline } from './session/watchdog.ts';
import { type CallAnswer, followTask } from './tasks/following.ts';
import { startLegacyTask } from './tasks/legacy-tasks.ts';
import { callAllowingTask } from './tasks/modern-tasks.ts';
import type { TaskClient } from './tasks/task-client.ts';
import { needsLegacyTask } from './tasks/task-support.ts';
import { stopwatch } from './timing.ts';

/** Progress extends a call's timeout, up to this limit. */
const LONGEST_CALL_MS = 60 * 60_000;
/** A listing that failed is not tried again at once, or a hung server would slow every turn. */
const RETRY_LISTING_MS = 30_000;

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Never send it again, not even after an answer which shows that the server did nothing, such as a 401. */
  sendsOnce?: boolean;
}

async function sendCall(
  client: TaskClient,
  tool: Tool,
  params: CallToolRequestParams,
  options: CallToolRequestOptions,
): Promise<CallAnswer> {
  if (client.getProtocolEra() === 'modern') return callAllowingTask(client, params, options);
  if (needsLegacyTask(client, tool)) return startLegacyTask(client, params, options);
  return { result: await client.callTool(params, options) };
}

/** One MCP server: its lists, which are cached, and its calls. A method that fails throws a `Failure`. */
export class Connection {
  readonly config: ServerConfig;
  readonly session: Session;

  readonly #options: ConnectionOptions;
  readonly #lists = new Map<ListKind, { items: unknown[]; ttlMs: number; listedAt: number }>();
  /** The client that listed each item. It tells whether the server has restarted since. */
  readonly #listedBy = new WeakMap<object, Client>();
  readonly #reported = new Set<string>();
  #changes = 0;

  constructor(config: ServerConfig, options: ConnectionOptions) {
    this.config = config;
    this.#options = options;
    this.session = new Session(config, options, (kinds) => this.#expireLists(kinds));
  }

  connect(signal?: AbortSignal): Promise<void> {
    return this.session.request('connect', signal, async () => {});
  }

  declares(capability: 'tools' | 'prompts' | 'resources'): boolean {
    return this.session.client?.getServerCapabilities()?.[capability] !== undefined;
  }

  offers(tool: string): boolean {
    return offersTool(this.config, tool);
  }

  /** Reports each finding once, however often it is found. */
  report(finding: Finding): void {
    if (this.#reported.has(finding.message)) return;
    this.#reported.add(finding.message);
    this.#options.emit({ type: 'finding', server: this.config.name, finding });
  }

  /** `maxAgeMs` stands in for the time that the server lets its list be cached. */
  async list<Kind extends ListKind>(kind: Kind, signal?: AbortSignal, maxAgeMs?: number): Promise<ListItems[Kind][]> {
    const cached = this.#lists.get(kind);
    if (cached && Date.now() < cached.listedAt + (maxAgeMs ?? cached.ttlMs)) return cached.items as ListItems[Kind][];

    const elapsed = stopwatch();
    let changesBefore = 0;
    const listing = await this.session.request('discovery', signal, async (client, deadline) => {
      changesBefore = this.#changes;
      const fetched = await this.#fetch(client, kind, deadline.signal);
      for (const item of fetched.items) this.#listedBy.set(item, client);
      return fetched;
    });
    for (const finding of listing.findings) this.report(finding);
    const items = listing.items.filter(({ name }) => kind !== 'tools' || this.offers(name));
    // A change that was announced during the listing may be missing from it, so that listing is not reused.
    this.#lists.set(kind, {
      items,
      ttlMs: listing.ttlMs,
      listedAt: this.#changes === changesBefore ? Date.now() : -Infinity,
    });
    this.#options.emit({
      type: 'list',
      server: this.config.name,
      kind,
      count: items.length,
      pages: listing.pages,
      ms: elapsed(),
    });
    return items;
  }

  /** Reports a failure and returns the previous list, for a caller that must go on with its other servers. */
  async listOrLastKnown<Kind extends ListKind>(kind: Kind, signal?: AbortSignal): Promise<ListItems[Kind][]> {
    try {
      return await this.list(kind, signal);
    } catch (error) {
      this.report(findingOf(error));
      const items = this.#lists.get(kind)?.items ?? [];
      this.#lists.set(kind, { items, ttlMs: RETRY_LISTING_MS, listedAt: Date.now() });
      return items as ListItems[Kind][];
    }
  }

  /** If the server answers with a task, this waits for the task's result. */
  async callTool(
    tool: Tool,
    input: JsonObject,
    { signal, onProgress, sendsOnce }: CallOptions = {},
  ): Promise<CallToolResult> {
    const send = async (client: TaskClient, deadline: Deadline): Promise<CallAnswer> => {
      if (this.#listedBy.get(tool) !== client) await this.#requireUnchanged(client, tool, deadline.signal);
      const options = {
        ...this.#limits(deadline.signal),
        // Without the schema, since the SDK would throw away a result that fails it, although the call has run.
        toolDefinition: { ...tool, outputSchema: undefined },
        // With nobody to answer, the SDK would still repeat a call whose result asks for nothing but that.
        allowInputRequired: !this.#options.handlers,
        onprogress(progress: Progress): void {
          deadline.extend();
          onProgress?.(progress);
        },
      };
      const params = { name: tool.name, arguments: input };
      const answer = await sendCall(client, tool, params, options).catch(async (error) => {
        if (!(error instanceof UrlElicitationRequiredError)) throw error;
        return { result: await this.#askToOpenPages(error, deadline.signal) };
      });
      if ('task' in answer || !isInputRequiredResult(answer.result)) return answer;
      throw new InputRequired(Object.values(answer.result.inputRequests ?? {}).map(({ method }) => method));
    };
    const answer = await this.session.request('tool', signal, send, { sendsOnce });
    if ('result' in answer) return answer.result;
    return followTask(this.session, this.config, answer.task, { signal, onProgress, longestMs: this.#longestMs });
  }

  readResource(uri: string, signal?: AbortSignal): Promise<ReadResourceResult> {
    this.#require('resources');
    return this.session.request('tool', signal, (client, deadline) =>
      client.readResource({ uri }, this.#limits(deadline.signal)),
    );
  }

  getPrompt(name: string, input: Record<string, string>, signal?: AbortSignal): Promise<GetPromptResult> {
    this.#require('prompts');
    return this.session.request('tool', signal, (client, deadline) =>
      client.getPrompt({ name, arguments: input }, this.#limits(deadline.signal)),
    );
  }

  /** A legacy server asks for a page to be opened by failing the call. The caller decides whether to call again. */
  async #askToOpenPages(error: UrlElicitationRequiredError, callSignal: AbortSignal): Promise<CallToolResult> {
    const elicit = this.#options.handlers?.elicit;
    if (!elicit) throw error;
    const answers: string[] = [];
    for (const request of error.elicitations) {
      const { action } = await this.session.runHandler(callSignal, (signal) => elicit(request, signal));
      answers.push(action);
    }
    const text = `${error.message}\nThe server needs a visit to a web page first. The user's answer: ${answers.join(', ')}.`;
    return { isError: true, content: [{ type: 'text', text }] };
  }

  #expireLists(kinds: ListKind[]): void {
    this.#changes++;
    for (const [kind, cached] of this.#lists) if (kinds.includes(kind)) cached.listedAt = -Infinity;
  }

  #limits(signal: AbortSignal): { signal: AbortSignal; timeout: number } {
    return { signal, timeout: this.#longestMs };
  }

  get #longestMs(): number {
    return Math.max(LONGEST_CALL_MS, this.config.timeoutMs);
  }

  #require(capability: 'prompts' | 'resources'): void {
    if (!this.declares(capability))
      throw new Failure('discovery', `${this.config.name} has no ${capability}.`, 'Use another server.');
  }

  async #fetch<Kind extends ListKind>(
    client: Client,
    kind: Kind,
    signal: AbortSignal,
  ): Promise<Listing<ListItems[Kind]>> {
    try {
      return await fetchListing(client, kind, this.#limits(signal));
    } catch (error) {
      // One capability covers resources and templates, and many servers have only one of the two.
      const isAbsent = error instanceof ProtocolError && error.code === ProtocolErrorCode.MethodNotFound;
      if (isAbsent && kind.startsWith('resource')) return { items: [], findings: [], ttlMs: Infinity, pages: 0 };
      throw error;
    }
  }

  /** The call was approved for the definition that the tool had before the server restarted. */
  async #requireUnchanged(client: Client, tool: Tool, signal: AbortSignal): Promise<void> {
    const now = (await this.#fetch(client, 'tools', signal)).items.find(({ name }) => name === tool.name);
    if (fingerprint(now) === fingerprint(tool)) return;
    throw new Failure(
      'discovery',
      `The server restarted, and ${tool.name} has changed. It was not called.`,
      'Call it again.',
    );
  }
}
