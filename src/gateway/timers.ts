import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { findAdmins } from '../accounts/people/admin-queries.ts';
import { SCHEDULE } from '../audit/actor.ts';
import { change } from '../audit/change.ts';
import { reportingOnce } from '../base/log.ts';
import { inTransaction } from '../db/store.ts';
import { resultsKeptSince } from './calls/held-call.ts';
import { reconcilePending } from './calls/kind.ts';
import { deleteResultsBefore, hasResultsBefore } from './calls/queries.ts';
import { Runner } from './calls/runner.ts';
import type { Gateway } from './gateway.ts';
import { loadPins } from './pins/pinning.ts';

const INTERVAL_MS = 1000;

/** Runs approved calls and clears away what is idle or old. Resolves once it is stopped and its calls have ended. */
export async function runGatewayTimers(gateway: Gateway, stop: AbortSignal): Promise<void> {
  const runner = new Runner(gateway);
  let peopleCount = (await findAdmins(gateway).catch(() => [])).length;

  async function tick(): Promise<void> {
    gateway.pool.closeIdle();
    await runner.tick();
    await loadPins(gateway);
    // A route in the file may name someone who has only now joined.
    const { length } = await findAdmins(gateway);
    if (length !== peopleCount) await change(gateway, SCHEDULE, (current) => reconcilePending(gateway, current));
    peopleCount = length;
    const oldest = resultsKeptSince();
    if (await hasResultsBefore(gateway, oldest)) await inTransaction(gateway, (tx) => deleteResultsBefore(tx, oldest));
  }

  let hasStopped = false;
  void (stop.aborted ? Promise.resolve() : once(stop, 'abort'))
    .then(() => runner.stop())
    .then(() => {
      hasStopped = true;
      gateway.wakeRunner();
    });

  const run = reportingOnce(gateway.log, tick);
  while (!hasStopped) {
    const woken = new AbortController();
    gateway.wakeRunner = () => woken.abort('woken');
    await run();
    await setTimeout(INTERVAL_MS, undefined, { signal: woken.signal }).catch(() => {});
  }
}
