// Replaces one text with another across the blog.

import { supersedePending } from '../../../approvals/write-queries.ts';
import type { Writer } from '../../../audit/actor.ts';
import { type Change, change } from '../../../audit/change.ts';
import { authorize } from '../../../audit/permissions.ts';
import { exactText } from '../../../base/fields.ts';
import { Refusal } from '../../../base/refusal.ts';
import { formatCount, quote } from '../../../base/text.ts';
import type { Blog } from '../../blog.ts';
import { findOrigins } from '../../images/host-queries.ts';
import { findPendingAbout } from '../../publishing/requests/subject-queries.ts';
import { offloadFor } from '../../worker/pool.ts';
import { saveOnTop } from '../add-revision.ts';
import { prepareFix } from '../fixes/plan.ts';
import { findArticle, requireWritableArticle } from '../queries/articles.ts';
import { findArticleIdsWithTopic } from '../queries/topics.ts';
import { cleanTopics, topicSlug } from '../topic-names.ts';
import { type BrokenLinkIn, findLinksBrokenBy } from './broken-links.ts';
import { type ArticlePlan, planOnLive, planOnNewest, wouldEndOthers } from './planning.ts';
import { idsThatMayHave } from './queries.ts';
import type { Replacement } from './rewrite.ts';

export const MAX_ARTICLES = 200;
const MAX_TEXT = 1000;
/** Of all the revisions that one call adds, which are in memory together and are written in one transaction. */
const MAX_CHARACTERS = 10_000_000;

export interface ReplaceInput extends Replacement {
  ids?: number[];
  on?: 'newest' | 'live';
  dry_run?: boolean;
}

export interface Replaced {
  /** By id, for each article that may have had the text. */
  plans: ArticlePlan[];
  brokenLinks: BrokenLinkIn[];
}

function checkReplacement({ old_text, new_text, include, except = [], topic }: ReplaceInput): Replacement {
  if (!old_text) throw new Refusal('replace.empty', {});
  exactText('old_text', old_text, MAX_TEXT);
  exactText('new_text', new_text, MAX_TEXT);
  if (old_text === new_text) throw new Refusal('replace.same', {});
  if (topic) cleanTopics([new_text]);
  for (const word of except) {
    if (!exactText('except', word, MAX_TEXT).includes(old_text) || word === old_text)
      throw new Refusal('replace.bad_except', { word: quote(word) });
  }
  return { old_text, new_text, include, except, topic };
}

/** Among many articles, a refusal has to say which one it is about. */
async function namingArticle<Result>(id: number, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.reason.key === 'save.stale') throw new Refusal('replace.overtaken', { id }, 'conflict');
    const isAboutItsText = /^(text|body)\./.test(error.reason.key);
    throw isAboutItsText ? new Refusal('replace.failed', { id, reason: error.reason }, error.kind) : error;
  }
}

async function planAll(blog: Blog, writer: Writer, input: ReplaceInput): Promise<ArticlePlan[]> {
  const replacement = checkReplacement(input);
  const named = input.ids && [...new Set(input.ids)].sort((one, other) => one - other);
  const plans: ArticlePlan[] = [];
  const changedIds: number[] = [];
  let characters = 0;
  const { old_text, topic } = replacement;
  const ids =
    named ?? (topic ? await findArticleIdsWithTopic(blog, topicSlug(old_text)) : idsThatMayHave(blog, old_text));
  for await (const id of ids) {
    const article = named ? await requireWritableArticle(blog, id) : await findArticle(blog, id);
    if (!article || article.status === 'trashed') continue;
    const planning = { store: blog, writer, article, replacement };
    const plan = await namingArticle(id, () => (input.on === 'live' ? planOnLive : planOnNewest)(planning));
    plans.push(plan);
    if (!plan.revisions.length) continue;
    for (const { content } of plan.revisions) characters += content.body.length;
    if (changedIds.length === MAX_ARTICLES || characters > MAX_CHARACTERS) {
      const limits = { count: MAX_ARTICLES, characters: formatCount(MAX_CHARACTERS) };
      throw new Refusal('replace.too_many', { ...limits, ids: JSON.stringify(changedIds) }, 'too_large');
    }
    changedIds.push(id);
  }
  return plans;
}

type Save = (current: Change<Writer>) => Promise<void>;

/** As any edit is saved, which ends the writer's own request. */
async function prepareEdit(blog: Blog, writer: Writer, { article: { id }, revisions }: ArticlePlan): Promise<Save> {
  const [{ number, content }] = revisions as [ArticlePlan['revisions'][number]];
  const examined = await offloadFor(writer, 'examine', content, await findOrigins(blog));
  return async (current) => {
    // A colleague may have asked since the plan was made.
    if (wouldEndOthers(await findPendingAbout(current.tx, id), writer))
      throw new Refusal('replace.overtaken', { id }, 'conflict');
    await saveOnTop(current, writer, { id, number, content, examined });
  };
}

async function prepareAsFix(blog: Blog, writer: Writer, { revisions, endedRequests }: ArticlePlan): Promise<Save> {
  const { save } = await prepareFix(blog, writer, revisions);
  return async (current) => {
    await save(current);
    for (const id of endedRequests) await supersedePending(current.tx, { id }, 'revised', current.at);
  };
}

/** All the articles are saved, or none. `origin` is the blog's address, by which its own links are known. */
export async function replaceText(blog: Blog, writer: Writer, input: ReplaceInput, origin: string): Promise<Replaced> {
  authorize(writer, 'articles.write');
  const isLive = input.on === 'live';
  const plans = await planAll(blog, writer, input);
  const changing = plans.filter(({ revisions }) => revisions.length);
  const brokenLinks = await findLinksBrokenBy(blog, writer, changing, { isLive, origin });
  if (input.dry_run || !changing.length) return { plans, brokenLinks };

  const saves = new Map<number, Save>();
  for (const plan of changing) {
    const prepare = (): Promise<Save> => (plan.keepsRequests ? prepareAsFix : prepareEdit)(blog, writer, plan);
    saves.set(plan.article.id, await namingArticle(plan.article.id, prepare));
  }
  await change(blog, writer, async (current) => {
    for (const [id, save] of saves) await namingArticle(id, () => save(current));
  });
  return { plans, brokenLinks };
}
