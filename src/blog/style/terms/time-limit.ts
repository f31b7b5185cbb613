import { createContext, Script } from 'node:vm';

const context = createContext({});
const call = new Script('work()');

/** Only a script's timeout can stop a regular expression that is running. */
function finishesWithin(timeout: number, work: () => void): boolean {
  context.work = work;
  try {
    call.runInContext(context, { timeout: Math.ceil(timeout) });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  } finally {
    context.work = undefined;
  }
}

export interface TimedResults<Item, Result> {
  results: Map<Item, Result>;
  /** Those that were stopped. An item that is in neither was not reached in the time for them all. */
  slow: Item[];
}

/** `work` may be stopped anywhere and run again, so it must change nothing. */
export function mapWithinTime<Item, Result>(
  items: Item[],
  { eachMs, allMs }: { eachMs: number; allMs: number },
  work: (item: Item) => Result,
): TimedResults<Item, Result> {
  const deadline = performance.now() + allMs;
  const results = new Map<Item, Result>();
  const slow: Item[] = [];
  let next = 0;
  const workOn = (): void => {
    for (; next < items.length; next++) results.set(items[next] as Item, work(items[next] as Item));
  };
  // A timeout starts a thread, so one serves as many items as fit into it.
  while (next < items.length && performance.now() < deadline) {
    const first = next;
    const wasStopped = !finishesWithin(eachMs, workOn);
    // Only the first has had the whole timeout to itself. Any other is tried again.
    if (wasStopped && next === first) slow.push(items[next++] as Item);
  }
  return { results, slow };
}
