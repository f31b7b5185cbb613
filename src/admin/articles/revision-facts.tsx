import type { Revision } from '../../blog/articles/articles.ts';
import type { Html } from '../../web/document.tsx';
import { t, tx } from '../../web/language.ts';
import { Time, Who } from '../layout/parts.tsx';

export function SavedBy({ revision: { admin_name, admin_email, token_name } }: { revision: Revision }): Html {
  return <>{tx('Saved by {who}', { who: <Who admin={admin_name} token={token_name} email={admin_email} /> })}</>;
}

export function GoesLive({ number, at }: { number: number | null; at: string }): Html {
  return <>{tx('Revision {number} goes live on {time}.', { number, time: <Time at={at} /> })}</>;
}

/** Nothing for a revision that simply follows the one before it. */
export function MadeFrom({
  revision: { based_on, fix_of },
}: {
  revision: Pick<Revision, 'based_on' | 'fix_of'>;
}): Html {
  const phrase = fix_of === null ? 'Carried on from revision {number}' : 'A fix of revision {number}';
  return <>{based_on !== null && <small class="quiet">{t(phrase, { number: based_on })}</small>}</>;
}
