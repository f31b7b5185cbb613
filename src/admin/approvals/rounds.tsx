import { raw } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { RequestKinds } from '../../approvals/kinds.ts';
import type { Rounds } from '../../approvals/rounds/rounds.ts';
import type { Html } from '../../web/document.tsx';
import { Notice } from '../../web/document.tsx';
import { t, tx } from '../../web/language.ts';
import { adminPaths } from '../../web/paths.ts';
import { Badge, Time, Untrusted, Who } from '../layout/parts.tsx';
import { Note, StateBadge } from './request-parts.tsx';
import type { RequestPage } from './request-view.ts';
import { Names } from './stamps.tsx';

/** The latest few stay open, since they explain the present one. */
const ROUNDS_UNFOLDED = 3;

function NoteFrom({ name, text }: { name: Child; text: string | null }): Html {
  return (
    <>
      {text && (
        <div>
          <small>{tx('Note from {name}', { name })}</small>
          <Note text={text} />
        </div>
      )}
    </>
  );
}

function Round(props: Rounds['earlier'][number] & { number: number; kinds: RequestKinds }): Html {
  const { approval, stamps, number, kinds } = props;
  return (
    <li>
      <a href={adminPaths.review(approval.id)}>{t('Round {number}', { number })}</a>{' '}
      <StateBadge approval={approval} kinds={kinds} />{' '}
      <small>
        {approval.decider_name !== null && [<Untrusted text={approval.decider_name} />, ' · ']}
        <Time at={approval.decided_at ?? approval.created_at} />
      </small>
      <NoteFrom name={<Who admin={approval.admin_name} token={approval.token_name} />} text={approval.asker_note} />
      {stamps.map(({ admin_name, note }) => (
        <NoteFrom name={<Untrusted text={admin_name} />} text={note} />
      ))}
      <NoteFrom name={<Untrusted text={approval.decider_name ?? ''} />} text={approval.note} />
    </li>
  );
}

export function EarlierRounds({ rounds: { number, earlier }, kinds }: { rounds: Rounds; kinds: RequestKinds }): Html {
  if (!earlier.length) return raw('');
  const items = earlier.map((round, index) => <Round {...round} number={number - 1 - index} kinds={kinds} />);
  return (
    <section class="rounds">
      <h2>{t('Earlier rounds')}</h2>
      <ul>{items.slice(0, ROUNDS_UNFOLDED)}</ul>
      {items.length > ROUNDS_UNFOLDED && (
        <details>
          <summary>{t('Older rounds')}</summary>
          <ul>{items.slice(ROUNDS_UNFOLDED)}</ul>
        </details>
      )}
    </section>
  );
}

export function AskerNote({ page: { approval, progress } }: { page: RequestPage }): Html {
  const coAskers = progress.people.filter(({ id }) => approval.co_asker_ids.includes(id));
  const fixers = progress.people.filter(({ id }) => approval.fixer_ids.includes(id));
  return (
    <>
      {approval.asker_note && (
        <div class="notice">
          {t('Note with the request')} {approval.token_name !== null && <Badge state="app" />}
          <Note text={approval.asker_note} />
        </div>
      )}
      {coAskers.length > 0 && (
        <p class="quiet">{tx('Also asked for by {names}.', { names: <Names people={coAskers} /> })}</p>
      )}
      {fixers.length > 0 && (
        <Notice kind="caution">{tx('This includes a fix by {names}.', { names: <Names people={fixers} /> })}</Notice>
      )}
    </>
  );
}
