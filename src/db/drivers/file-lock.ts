import { DatabaseSync } from '@photostructure/sqlite';

/**
 * Locks a file, which is made if it is missing, and gives the function that unlocks it. Gives nothing if that fails.
 * Node has no file locks, but SQLite does. The system ends them with their process, however that ends.
 */
export function tryToLock(file: string): (() => void) | undefined {
  let connection: InstanceType<typeof DatabaseSync> | undefined;
  const unlock = (): void => connection?.close();
  try {
    connection = new DatabaseSync(file, { timeout: 0 });
    connection.exec('pragma journal_mode = memory; begin exclusive');
    return unlock;
  } catch {
    unlock();
    return undefined;
  }
}
