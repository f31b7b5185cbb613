import { DatabaseSync } from '@photostructure/sqlite';

export type Unlock = () => void;

/** The garbage collector would close a connection whose caller never means to unlock it. */
const held = new Set<InstanceType<typeof DatabaseSync>>();

/**
 * Locks a file, which is made if it is missing and stays empty. Gives nothing if it is still locked after `waitMs`.
 * Node has no file locks, but SQLite does. The system ends them with their process, however that ends, and no sooner:
 * a lock that expires would be taken from a process that is only suspended.
 */
export function tryToLock(file: string, waitMs = 0): Unlock | undefined {
  const connection = new DatabaseSync(file, { timeout: waitMs });
  try {
    // Of two that begin at once, one always wins. With `exclusive`, each could block the other.
    connection.exec('pragma journal_mode = memory; begin immediate');
  } catch (error) {
    connection.close();
    if ((error as Error).message.includes('database is locked')) return undefined;
    throw error;
  }
  held.add(connection);
  return () => {
    if (held.delete(connection)) connection.close();
  };
}
