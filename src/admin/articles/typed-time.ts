import { Refusal } from '../../base/refusal.ts';
import { type Instant, instantIn } from '../../base/time.ts';
import { cleanTimeZone } from '../../blog/settings/site.ts';
import { type AdminContext, readForm } from '../layout/context.ts';

/** What a `datetime-local` field holds, taken in the time zone of the form's `zone`. Null if it is empty. */
export async function readTypedTime(c: AdminContext, name: string): Promise<Instant | null> {
  const field = await readForm(c);
  if (!field(name)) return null;
  const time = instantIn(cleanTimeZone(field('zone')), field(name));
  if (!time) throw new Refusal('schedule.no_such_time', {}, 'invalid', name);
  return time;
}
