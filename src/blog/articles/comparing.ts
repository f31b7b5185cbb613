import type { Actor } from '../../audit/actor.ts';
import { offloadFor } from '../worker/pool.ts';
import type { Content } from './content.ts';

export function differenceFor(actor: Actor, before: Content, after: Content): Promise<string> {
  return offloadFor(actor, 'describeDifference', before, after);
}
