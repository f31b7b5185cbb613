/** Resolves at the first of these signals. The handlers stay on: npm passes Ctrl-C on, so one press can arrive twice. */
export function whenSignalled(signals: NodeJS.Signals[]): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of signals) process.on(signal, () => resolve());
  });
}
