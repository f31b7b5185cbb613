import type { LimitFunction } from 'p-limit';
import type { Approvals } from '../approvals/approvals.ts';
import type { Log } from '../base/log.ts';
import { Refusal } from '../base/refusal.ts';
import { quote } from '../base/text.ts';
import type { Finding } from '../client/failures/failure.ts';
import type { ServerEntry } from './config/file.ts';
import type { Definition, Definitions } from './pins/definitions.ts';
import type { Pins } from './pins/queries.ts';
import type { RuleReview } from './rules/review.ts';
import type { Pool } from './servers/pool.ts';

/** A server behind the gateway, and what this process knows of it. */
export interface Upstream {
  entry: ServerEntry;
  /** Absent until the server has answered for the first time. */
  pins?: Pins;
  review: RuleReview;
  /** What it offered on the latest connection that was new, and so held nobody's state. */
  fresh?: Definitions;
  /** The latest attempt to get such a listing. */
  survey?: { startedAt: number; done: Promise<void>; isDone: boolean };
  /** Why its tools could not be listed, and why it let no call in. Each ends with the next success. */
  failures: { listing?: Finding; call?: Finding };
  /** As the doctor would say it: who answered, and in which revision. */
  identity?: Finding;
  /** By message: what was found wrong without stopping it. */
  reported: Map<string, Finding>;
  /** The differences from the pins that have been recorded. */
  noticed: Set<string>;
}

/** An accepted tool, under the name that apps know it by. */
export interface CatalogEntry extends Definition {
  server: Upstream;
  /** With that name. */
  offered: Definition['tool'];
}

/** What the gateway's use cases take. Its `kinds` are only its own. */
export interface Gateway extends Approvals {
  servers: Map<string, Upstream>;
  /** By the name that apps know. */
  catalog: Map<string, CatalogEntry>;
  /**
   * The subjects of the calls that were approved before this start, and whose result no app has collected. A repeat
   * must get that result, even if the rules would pass it now.
   */
  uncollected: Set<string>;
  pool: Pool;
  log: Log;
  /** One at a time, so that an older reading never replaces a newer one. */
  pinLoads: LimitFunction;
  onToolsChanged: (() => void)[];
  /** Tells the runner that a call is queued, so that it need not wait for its timer. */
  wakeRunner(): void;
}

export function requireServer({ servers }: Gateway, name: string): Upstream {
  const server = servers.get(name);
  if (!server) throw new Refusal('server.missing', { name: quote(name) }, 'not_found');
  return server;
}
