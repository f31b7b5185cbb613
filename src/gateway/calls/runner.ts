import { setMaxListeners } from 'node:events';
import { SCHEDULE } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { reportUnexpected } from '../../base/log.ts';
import { message } from '../../base/message.ts';
import { randomHex } from '../../base/secrets.ts';
import { after, MINUTE, now } from '../../base/time.ts';
import { waitAtMost } from '../../base/waiting.ts';
import { inTransaction } from '../../db/store.ts';
import type { Gateway } from '../gateway.ts';
import { isRetryable, requireHeldCall } from './held-call.ts';
import { type CallRow, findCallsIn, requireCall, updateCall } from './queries.ts';
import { runCall } from './running.ts';
import { end } from './stages.ts';

/** A process that has not renewed its lease for this long is taken to have died. */
const LEASE_MS = 8000;
const RENEW_AFTER_MS = 2000;
/** A call that no process took up for this long may no longer be wanted, so a person has to retry it. */
const START_WITHIN = 10 * MINUTE;
/** How long a gateway that is stopping waits for the answers to calls that it has sent. */
const GRACE_MS = 20_000;

function isLeased({ lease_until }: Pick<CallRow, 'lease_until'>): boolean {
  return lease_until !== null && lease_until > now();
}

/** Takes up approved calls. Any number of processes may do so on one database. */
export class Runner {
  readonly #gateway: Gateway;
  readonly #running = new Map<string, { runner: string; done: Promise<void> }>();
  readonly #giveUp = new AbortController();
  #isStopping = false;

  constructor(gateway: Gateway) {
    this.#gateway = gateway;
    setMaxListeners(0, this.#giveUp.signal);
  }

  /** Renews this process's leases, and deals with the calls that have none. */
  async tick(): Promise<void> {
    for (const row of await findCallsIn(this.#gateway, ['queued', 'sent', 'unsent'])) {
      const isOwn = row.runner !== null && this.#running.get(row.approval_id)?.runner === row.runner;
      if (row.stage === 'unsent') await this.#endIfTooOld(row);
      else if (isOwn) await this.#renew(row);
      else if (!isLeased(row) && !this.#isStopping) await this.#takeUp(row.approval_id);
    }
  }

  /** Takes up no more calls, and resolves when those that it has are stored as ended. Keep calling `tick` meanwhile. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    const allDone = (): Promise<unknown> => Promise.all([...this.#running.values()].map(({ done }) => done));
    await waitAtMost(GRACE_MS, allDone());
    this.#giveUp.abort();
    await waitAtMost(LEASE_MS, allDone());
  }

  async #renew({ approval_id: id, runner, lease_until }: CallRow): Promise<void> {
    if (lease_until && lease_until > after(now(), LEASE_MS - RENEW_AFTER_MS)) return;
    await inTransaction(this.#gateway, async (tx) => {
      if ((await requireCall(tx, id)).runner === runner)
        await updateCall(tx, id, { lease_until: after(now(), LEASE_MS) });
    });
  }

  async #endIfTooOld(row: CallRow): Promise<void> {
    if (isRetryable(row)) return;
    const id = row.approval_id;
    await inTransaction(this.#gateway, async (tx) => {
      // Its app has been told of the failure all along, so the next repeat is a new request.
      if ((await requireCall(tx, id)).stage === 'unsent')
        await updateCall(tx, id, { stage: 'ended', collected_at: now() });
    });
  }

  async #takeUp(id: string): Promise<void> {
    const gateway = this.#gateway;
    const runner = await change(gateway, SCHEDULE, async (current) => {
      const { tx, at } = current;
      const call = await requireHeldCall(gateway, tx, id);
      if (isLeased(call)) return undefined;
      if (call.stage === 'sent') {
        await end(current, call, { outcome: 'unknown', problem: message('call.interrupted', {}) });
        return undefined;
      }
      if (call.stage !== 'queued') return undefined;
      if (after(call.changed_at, START_WITHIN) < at) {
        await end(current, call, { outcome: 'failed', problem: message('call.too_late', {}), canRetry: true });
        return undefined;
      }
      const runner = randomHex(8);
      await updateCall(tx, id, { runner, lease_until: after(at, LEASE_MS) });
      return runner;
    });
    if (!runner) return;
    // After an error the lease runs out, and the call is dealt with as after a crash.
    const done = runCall(gateway, { id, runner, signal: this.#giveUp.signal })
      .catch((error) => {
        if (!this.#giveUp.signal.aborted) reportUnexpected(gateway.log, error);
      })
      .finally(() => {
        if (this.#running.get(id)?.runner === runner) this.#running.delete(id);
      });
    this.#running.set(id, { runner, done });
  }
}
