import type { Actor } from '../../audit/actor.ts';
import type { Heading } from '../markdown/locating/outline.ts';
import { outlineOf } from '../markdown/locating/outline.ts';
import { offloadFor } from '../worker/pool.ts';

export type { Heading };

/** A body this short takes less time than the trip to a worker thread. */
const MAX_LENGTH_ON_MAIN_THREAD = 20_000;

export async function outlineFor(actor: Actor, body: string): Promise<Heading[]> {
  return body.length < MAX_LENGTH_ON_MAIN_THREAD ? outlineOf(body) : offloadFor(actor, 'outlineOf', body);
}
