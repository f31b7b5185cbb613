import type { Child } from 'hono/jsx';
import type { Approval } from '../../../approvals/requests.ts';
import { getRounds } from '../../../approvals/rounds/rounds.ts';
import { entriesOf } from '../../../blog/publishing/requests/article-requests.ts';
import { type ListedEntry, listBatch } from '../../../blog/review/batches/review.ts';
import type { Html } from '../../../web/document.tsx';
import { listSeparator, t, tx } from '../../../web/language.ts';
import { Comments } from '../../approvals/comments.tsx';
import { UnsentText } from '../../approvals/decision-form.tsx';
import { Decider, Outcome } from '../../approvals/request-parts.tsx';
import type { RequestPage } from '../../approvals/request-view.ts';
import { Row, Rows } from '../../layout/parts.tsx';
import { DecisionNotice, hasLeftOut } from '../review/request-parts.tsx';
import { GoesLive } from '../revision-facts.tsx';
import { articleCount, RevisionLink, Section } from './parts.tsx';

function stateOf({ found, revision: number }: ListedEntry): Child {
  if (!found) return t('The article has been erased.');
  const { status, live_revision, scheduled_revision, scheduled_at } = found.article;
  if (status === 'trashed') return t('The article is in the trash.');
  if (number === live_revision) return t('Revision {number} is live.', { number });
  if (number === scheduled_revision && scheduled_at) return <GoesLive number={number} at={scheduled_at} />;
  if (live_revision === null) return t('Revision {number} is not public.', { number });
  return t('Revision {number} is not live. Readers have revision {live}.', { number, live: live_revision });
}

function EntryList({ id, title, entries }: { id: string; title: string; entries: ListedEntry[] }): Html {
  return (
    <Section id={id} title={title}>
      <Rows>
        {entries.map((entry) => (
          <Row detail={stateOf(entry)}>
            <RevisionLink entry={entry} />
          </Row>
        ))}
      </Rows>
    </Section>
  );
}

function BatchOutcome({ approval }: { approval: Approval }): Html {
  const narrowed = '{name} left articles out on {time}. The rest go through the route as a new request.';
  if (approval.reason === 'fixed') return <DecisionNotice approval={approval} phrase={narrowed} />;
  const askedAgain = t('These articles were asked for again before anyone decided, so this request is superseded.');
  return <Outcome approval={approval} reason={approval.reason === 'asked_again' ? askedAgain : undefined} />;
}

export async function showEnded(page: RequestPage): Promise<Child> {
  const { c, approval, threads } = page;
  const entries = await listBatch(c.var.blog, c.var.person, approval);
  const [leftOut, kept] = [entries.filter(({ isLeftOut }) => isLeftOut), entries.filter(({ isLeftOut }) => !isLeftOut)];
  const count = (some: ListedEntry[]): { articles: string } => ({ articles: articleCount(some.map(({ id }) => id)) });
  const isApproved = approval.state === 'approved';
  return [
    <BatchOutcome approval={approval} />,
    <UnsentText page={page} />,
    leftOut.length > 0 && (
      <EntryList id="Left-out" title={t('Left out: {articles}', count(leftOut))} entries={leftOut} />
    ),
    <EntryList
      id="Articles"
      title={t(isApproved ? 'Approved: {articles}' : 'Asked for: {articles}', count(kept))}
      entries={kept}
    />,
    <Comments page={page} threads={threads} />,
  ];
}

/** The articles that reviewers took out in earlier rounds, unless they have been asked for again. */
export async function leftOutEarlier({ c, approval }: RequestPage): Promise<Child[]> {
  const { blog, person } = c.var;
  const named = new Set(entriesOf(approval).asked.map(({ id }) => id));
  const rounds: Approval[] = (await getRounds(blog, person, approval)).earlier.map((round) => round.approval);
  const notices: Child[] = [];
  for (const round of rounds.filter(hasLeftOut)) {
    const entries = await listBatch(blog, person, round, ({ id, isLeftOut }) => isLeftOut && !named.has(id));
    const distinct = [...new Map(entries.map((entry) => [entry.id, entry])).values()];
    const articles = distinct.map((entry, index) => [index > 0 && listSeparator(), <RevisionLink entry={entry} />]);
    const values = { name: <Decider approval={round} />, articles };
    if (distinct.length) notices.push(<p class="notice">{tx('Left out earlier by {name}: {articles}', values)}</p>);
  }
  return notices;
}
