import pLimit from 'p-limit';
import type { Piscina } from 'piscina';
import type { Actor } from '../../audit/actor.ts';
import type { ArgumentsOf, MessageKey } from '../../base/message.ts';
import { PACKAGE_ROOT } from '../../base/package.ts';
import { Refusal } from '../../base/refusal.ts';
import type { Jobs, Outcome } from './jobs.ts';
import { inTokenQueue } from './token-queues.ts';

const THREADS = 2;
const TIMEOUT_SECONDS = 20;

let pool: Promise<Piscina> | undefined;
/** Jobs wait here and not in the pool, so that a job's time limit doesn't count its wait. */
const whenThreadIsFree = pLimit(THREADS);

async function createPool(): Promise<Piscina> {
  const { Piscina } = await import('piscina');
  return new Piscina({
    filename: new URL('dist/worker/jobs.js', PACKAGE_ROOT).href,
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: 5 * 60_000,
    resourceLimits: { maxOldGenerationSizeMb: 1024 },
  });
}

export class TooComplex extends Refusal<'body.too_slow'> {
  constructor() {
    super('body.too_slow', { seconds: TIMEOUT_SECONDS }, 'too_large');
  }
}

async function runJob(name: keyof Jobs, input: unknown[]): Promise<unknown> {
  try {
    pool ??= createPool();
    const outcome: Outcome = await (await pool).run(
      { name, input },
      { signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000) },
    );
    if ('refusal' in outcome)
      throw new Refusal(outcome.refusal.key, outcome.refusal.args as ArgumentsOf<MessageKey>, outcome.kind);
    return outcome.result;
  } catch (error) {
    const { name, code } = error as NodeJS.ErrnoException;
    throw name === 'AbortError' || code === 'ERR_WORKER_OUT_OF_MEMORY' ? new TooComplex() : error;
  }
}

/** Runs a job on another thread, so that no body stalls other requests. */
export function offload<Name extends keyof Jobs>(
  name: Name,
  ...input: Parameters<Jobs[Name]>
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  return whenThreadIsFree(runJob, name, input) as Promise<Awaited<ReturnType<Jobs[Name]>>>;
}

export function offloadFor<Name extends keyof Jobs>(
  actor: Actor,
  name: Name,
  ...input: Parameters<Jobs[Name]>
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  return inTokenQueue(actor, () => offload(name, ...input));
}

/** For work on many articles. It queues no more than the threads can run, so that other people's saves get their turn. */
export function mapOnThreads<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  return pLimit(THREADS).map(items, work);
}
