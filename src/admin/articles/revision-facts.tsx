import type { Revision } from '../../blog/articles/articles.ts';
import type { Html } from '../../web/document.tsx';
import { tx } from '../../web/language.ts';
import { Time, Who } from '../layout/parts.tsx';

export function SavedBy({ revision: { admin_name, admin_email, token_name } }: { revision: Revision }): Html {
  return <>{tx('Saved by {who}', { who: <Who admin={admin_name} token={token_name} email={admin_email} /> })}</>;
}

export function GoesLive({ number, at }: { number: number | null; at: string }): Html {
  return <>{tx('Revision {number} goes live on {time}.', { number, time: <Time at={at} /> })}</>;
}
