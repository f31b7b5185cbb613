import { Failure, type Finding } from '../../client/failures/failure.ts';
import type { JsonObject } from '../../client/json.ts';
import { addUsage, type Emit, type Usage } from '../events.ts';
import type { Host } from './host.ts';
import { type ContextUse, planRequest } from './plan.ts';

interface ReportedCall {
  server: string;
  tool: string;
  outcome: 'ok' | 'error' | 'denied';
  arguments?: JsonObject;
  /** The number of the stored result. */
  result?: number;
  /** Why it was denied. */
  reason?: string;
}

/** What `ringi run --json` prints. A run that failed still says which calls it made. */
export class RunReport {
  readonly #calls: ReportedCall[] = [];
  readonly #running = new Map<string, ReportedCall>();
  readonly #findings: (Finding & { server: string })[] = [];
  #started: { host: Host; usage: Usage } | undefined;
  #ended: { answer: string; context: ContextUse } | undefined;
  #lastText = '';
  #error: Partial<Finding> = { message: 'Cancelled.' };

  readonly observe: Emit = (event) => {
    if (event.type === 'thinking') this.#lastText = '';
    if (event.type === 'text') this.#lastText += event.text;
    if (event.type === 'finding') this.#findings.push({ server: event.server, ...event.finding });
    if (event.type === 'approval' && !event.isAllowed)
      this.#calls.push({ server: event.server, tool: event.tool, outcome: 'denied', reason: event.reason });
    if (event.type === 'call') {
      const call: ReportedCall = { server: event.server, tool: event.tool, outcome: 'error', arguments: event.input };
      this.#calls.push(call);
      this.#running.set(event.id, call);
    }
    if (event.type === 'result') {
      const call = this.#running.get(event.id);
      if (call) Object.assign(call, { outcome: event.isError ? 'error' : 'ok', result: event.number });
    }
  };

  begin(host: Host): void {
    this.#started = { host, usage: host.conversation.usage };
  }

  async finish(host: Host, signal: AbortSignal): Promise<void> {
    this.#ended = { answer: this.#lastText, context: (await planRequest(host, signal)).use };
  }

  fail(error: unknown): void {
    this.#error = error instanceof Failure ? error.finding : { message: (error as Error).message };
  }

  toJSON(): JsonObject {
    const started = this.#started;
    const conversation = started?.host.conversation;
    return {
      answer: this.#ended?.answer ?? null,
      conversation: conversation?.messages.length ? conversation.id : null,
      model: started?.host.model.name ?? null,
      calls: this.#calls,
      findings: this.#findings,
      usage: started ? addUsage(started.host.conversation.usage, started.usage, -1) : null,
      context: this.#ended?.context ?? null,
      error: this.#ended ? null : this.#error,
    };
  }
}
