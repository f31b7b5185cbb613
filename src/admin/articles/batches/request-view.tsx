// The page of one request for many articles. Each change is either in a group or shown whole.

import type { Child } from 'hono/jsx';
import { groupBy } from '../../../base/group-by.ts';
import type { LeftOut } from '../../../blog/publishing/batches/kind.ts';
import { type BatchReview, reviewBatch } from '../../../blog/review/batches/review.ts';
import { mapOnThreads } from '../../../blog/worker/pool.ts';
import { readFormData } from '../../../web/form-body.ts';
import { t } from '../../../web/language.ts';
import { Comments } from '../../approvals/comments.tsx';
import { DecisionForm } from '../../approvals/decision-form.tsx';
import type { RequestBody, RequestPage, RequestView } from '../../approvals/request-view.ts';
import { type AdminContext, toId } from '../../layout/context.ts';
import { Rejections } from '../review/request-parts.tsx';
import { type ArticleEntries, ArticleItem, LEAVE_OUT } from './articles.tsx';
import { leftOutEarlier, showEnded } from './ended.tsx';
import { isAboutAll, showEntry } from './entry.tsx';
import { styleFindings } from './findings.tsx';
import { TopicGroupView, topicGroupName, WordGroupView, wordGroupName } from './groups.tsx';
import { articleCount, Section } from './parts.tsx';
import { LeaveOutReminder, Summary } from './summary.tsx';

/** The styles and scripts that any of the previews needs. */
function previewsOf({ entries }: BatchReview): RequestBody['previews'] {
  const all = entries.flatMap(({ whole }) => whole?.rendering.facts ?? []);
  const any = (need: 'hasMath' | 'hasDiagram' | 'hasEmbed'): boolean => all.some((facts) => facts[need]);
  return all[0] && { ...all[0], hasMath: any('hasMath'), hasDiagram: any('hasDiagram'), hasEmbed: any('hasEmbed') };
}

/** Those of this review's own rounds are on the page already. */
function wholeRejections({ c, approval }: RequestPage, { entries }: BatchReview): Child {
  const all = entries.flatMap(({ rejections }) => rejections.filter(isAboutAll));
  const others = all.filter(({ first_round }) => first_round !== approval.first_round);
  return (
    <Rejections
      rejections={[...new Map(others.map((rejection) => [rejection.id, rejection])).values()]}
      kinds={c.var.approvals.kinds}
      phrase="{name} rejected a request for some of these very revisions on {time}."
    />
  );
}

async function showPending(page: RequestPage<LeftOut>): Promise<RequestBody> {
  const { c, approval, threads } = page;
  const review = await reviewBatch(c.var.blog, c.var.person, approval);
  const { words, topics, seen } = review;
  const entries = await mapOnThreads(review.entries, (entry) => showEntry(c, entry));
  const articles = [...groupBy(entries, ({ id }) => id).values()];
  const needsReading = (own: ArticleEntries): boolean => own.some(({ details }) => details.length > 0);
  const [toRead, others] = [articles.filter(needsReading), articles.filter((own) => !needsReading(own))];
  const count = (some: ArticleEntries[]): { articles: string } => ({
    articles: articleCount(some.map(([{ id }]) => id)),
  });
  const list = (some: ArticleEntries[]): Child => (
    <ul class="batch-articles">
      {some.map((own) => (
        <ArticleItem page={page} entries={own} />
      ))}
    </ul>
  );
  const toReadTitle = t('To read one by one: {articles}', count(toRead));
  const groupNames = [...words.map(wordGroupName), ...topics.map(topicGroupName)];
  const contents = [
    ...groupNames.map((name) => <a href="#Repeated">{name}</a>),
    toRead.length ? (
      <a href="#To-read" class="to-read">
        {toReadTitle}
      </a>
    ) : (
      t('Nothing else that readers get.')
    ),
  ];
  const body = (
    <>
      {await leftOutEarlier(page)}
      {wholeRejections(page, review)}
      <Summary page={page} entries={entries} contents={contents} />
      <DecisionForm page={page} seen={seen} reminder={<LeaveOutReminder page={page} />}>
        {toRead.length > 0 && (
          <Section id="To-read" title={toReadTitle} hint={t('Every change that is not a repeated one is shown here.')}>
            {list(toRead)}
          </Section>
        )}
        {await styleFindings(c, review.entries)}
        {groupNames.length > 0 && (
          <Section id="Repeated" title={t('Repeated changes')}>
            {words.map((group) => (
              <WordGroupView group={group} />
            ))}
            {topics.map((group) => (
              <TopicGroupView group={group} />
            ))}
          </Section>
        )}
        {others.length > 0 && (
          <Section id="Articles" title={t('With no other change: {articles}', count(others))}>
            {list(others)}
          </Section>
        )}
        <Comments page={page} threads={threads} />
      </DecisionForm>
    </>
  );
  return { body, seen, previews: previewsOf(review) };
}

async function readLeftOut(c: AdminContext): Promise<LeftOut | undefined> {
  const ids = (await readFormData(c)).getAll(LEAVE_OUT).map(toId);
  return ids.length ? ids : undefined;
}

export const BATCH_VIEW: RequestView<LeftOut> = {
  readFix: readLeftOut,
  isFixAChoice: true,
  show: async (page) => (page.approval.state === 'pending' ? showPending(page) : { body: await showEnded(page) }),
};
