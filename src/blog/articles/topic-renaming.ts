import type { Approval } from '../../approvals/queries.ts';
import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { checkField, Refusal } from '../../base/refusal.ts';
import { oneLine, shorten } from '../../base/text.ts';
import type { Store } from '../../db/store.ts';
import type { Blog } from '../blog.ts';
import { LIMITS } from '../limits.ts';
import { askForBatch, type RevisionRef } from '../publishing/batches/asking.ts';
import { changeContent, isSameContent } from './content.ts';
import { findFixBases } from './fixes/bases.ts';
import { type PreparedFix, planFix, prepareFix } from './fixes/plan.ts';
import { requireArticle } from './queries/articles.ts';
import { type Content, requireRevision } from './queries/revisions.ts';
import { findArticleIdsWithTopic } from './queries/topics.ts';
import { cleanTopics, topicSlug, withTopicRenamed } from './topic-names.ts';

type Rename = (base: Content) => Content;

/** `wanted` are the revisions that readers need. */
async function prepareArticle(
  store: Store,
  person: Person,
  id: number,
  rename: Rename,
): Promise<Pick<PreparedFix, 'save'> & { wanted: RevisionRef[] }> {
  const article = await requireArticle(store, id);
  // A fix that nobody has asked for may be half typed.
  const bases = await findFixBases(store, person, article, { needsRequest: true });
  const plan = await planFix(bases, rename);
  const wanted: RevisionRef[] = [];
  for (const text of ['live', 'scheduled'] as const) {
    const base = bases[text];
    if (!base) continue;
    const approved = await requireRevision(store, article, article[`${text}_revision`] ?? undefined);
    const planned = plan.find((revision) => revision.text === text);
    // After a second click, the base is the fix that the first one made.
    const needsName = planned || rename(approved).topics.join() !== approved.topics.join();
    if (needsName && !isSameContent(planned?.content ?? base, approved))
      wanted.push({ id, revision: (planned ?? base).number });
  }
  return { wanted, save: (await prepareFix(store, person, plan)).save };
}

/** Gives the request, unless readers have none of these articles under that topic. */
async function renameIn(
  blog: Blog,
  person: Person,
  ids: number[],
  rename: Rename,
  title: string,
): Promise<Approval | undefined> {
  const articles: Awaited<ReturnType<typeof prepareArticle>>[] = [];
  for (const id of ids) articles.push(await prepareArticle(blog, person, id, rename));
  const wanted = articles.flatMap((article) => article.wanted);
  return change(blog, person, async (current) => {
    for (const { save } of articles) await save(current);
    return wanted.length ? askForBatch(current, blog.kinds, wanted, { title }) : undefined;
  });
}

/** Drafts get the name at once. For the texts that are live or scheduled, this gives one request, or the first of several. */
export async function renameTopic(blog: Blog, person: Person, from: string, to: string): Promise<Approval | undefined> {
  authorize(person, 'articles.edit_by_hand');
  const [name = ''] = await checkField('to', () => cleanTopics([to]));
  const rename: Rename = (base) => changeContent(base, { topics: withTopicRenamed(base.topics, from, name) });
  const ids = await findArticleIdsWithTopic(blog, topicSlug(from));
  const parts = Math.ceil(ids.length / LIMITS.batchSize);
  let first: Approval | undefined;
  for (let part = 1; part <= parts; part++) {
    const some = ids.slice((part - 1) * LIMITS.batchSize, part * LIMITS.batchSize);
    const title = `${shorten(oneLine(from), LIMITS.topic)} → ${name}${parts > 1 ? ` (${part}/${parts})` : ''}`;
    // Once more if someone saved one of the articles just then, such as the other half of a double click.
    const request = await renameIn(blog, person, some, rename, title).catch((error) => {
      if (error instanceof Refusal && error.reason.key === 'save.stale')
        return renameIn(blog, person, some, rename, title);
      throw error;
    });
    first ??= request;
  }
  return first;
}
