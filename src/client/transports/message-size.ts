const MAX_MESSAGE_MB = 64;

export const MAX_MESSAGE_SIZE = MAX_MESSAGE_MB * 2 ** 20;
export const OVER_THE_LIMIT = `over the limit of ${MAX_MESSAGE_MB} MB`;

/** Ends a body with the chunk that takes it past the limit, so that its reader can tell. */
export function endPastLimit(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      controller.enqueue(chunk);
      if (size > MAX_MESSAGE_SIZE) controller.terminate();
    },
  });
}
