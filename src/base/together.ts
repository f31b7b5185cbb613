import { setImmediate } from 'node:timers/promises';

/**
 * Lets those who ask for one key in one turn of the event loop share a read. It begins after the last of them has
 * asked, so nobody gets an answer that is older than their question.
 */
export function readTogether<Key, Value>(read: (key: Key) => Promise<Value>): (key: Key) => Promise<Value> {
  const waiting = new Map<Key, Promise<Value>>();
  return (key) => {
    const shared =
      waiting.get(key) ??
      setImmediate().then(() => {
        waiting.delete(key);
        return read(key);
      });
    waiting.set(key, shared);
    return shared;
  };
}
