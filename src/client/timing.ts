/** Returns a function that tells how many milliseconds have passed since this call. */
export function stopwatch(): () => number {
  const start = performance.now();
  return () => Math.round(performance.now() - start);
}

/**
 * Calls back when one of the signals aborts, until the returned function is called. `AbortSignal.any` is slow, and on
 * Node 20 it leaves an entry for each use on a signal that lives long.
 */
export function onAnyAbort(signals: AbortSignal[], callback: (reason: unknown) => void): () => void {
  const listener = (): void => callback(signals.find(({ aborted }) => aborted)?.reason);
  if (signals.some(({ aborted }) => aborted)) listener();
  for (const signal of signals) signal.addEventListener('abort', listener);
  return () => {
    for (const signal of signals) signal.removeEventListener('abort', listener);
  };
}

/** Stops waiting for work that can't itself be cancelled. */
export function untilAborted<Result>(work: Promise<Result>, ...signals: AbortSignal[]): Promise<Result> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject).finally(onAnyAbort(signals, reject));
  });
}
