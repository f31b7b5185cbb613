import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 5;

/** From the first query in a turn of the event loop, until the loop goes on. */
let slice: { startedAt: number; ended: Promise<void> } | undefined;

function currentSlice(): NonNullable<typeof slice> {
  slice ??= {
    startedAt: performance.now(),
    ended: setImmediate().then(() => {
      slice = undefined;
    }),
  };
  return slice;
}

/** SQLite answers at once, so awaiting a query lets no other request run. This does, once the slice is used up. */
export async function giveWayIfDue(): Promise<void> {
  const { startedAt, ended } = currentSlice();
  if (performance.now() - startedAt < SLICE_MS) return;
  await ended;
  currentSlice();
}
