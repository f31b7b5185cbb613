// Changes the text that readers have, without the unfinished work that has followed it.

import type { Writer } from '../../../audit/actor.ts';
import { change } from '../../../audit/change.ts';
import { authorize } from '../../../audit/permissions.ts';
import { type Message, message } from '../../../base/message.ts';
import { Refusal } from '../../../base/refusal.ts';
import type { Store } from '../../../db/store.ts';
import type { Blog } from '../../blog.ts';
import { findOrigins } from '../../images/host-queries.ts';
import { offloadFor } from '../../worker/pool.ts';
import { type Content, changeContent, isSameContent } from '../content.ts';
import { applyUpdate, describeSaved, type SavedDraft, type Update } from '../drafts.ts';
import { type Article, requireWritableArticle } from '../queries/articles.ts';
import { type Revision, requireRevision } from '../queries/revisions.ts';
import { type FixBases, findFixBases } from './bases.ts';
import { planCarriedFix } from './carrying.ts';
import { type PlannedRevision, prepareFix } from './plan.ts';
import { findFixedText, type PublicText } from './queries.ts';

export interface SavedFix extends SavedDraft {
  /** Which text `revision` fixes. */
  text: PublicText;
  /** The scheduled text with the same fix, where that is another revision. */
  scheduledFix: number | undefined;
  hasUnfinishedWork: boolean;
}

export interface FixTarget {
  article: Article;
  text: PublicText;
  bases: FixBases;
  base: Revision;
}

/** An article that is only scheduled has that text fixed. */
export async function findFixTarget(store: Store, writer: Writer, id: number): Promise<FixTarget> {
  const article = await requireWritableArticle(store, id);
  const bases = await findFixBases(store, writer, article);
  const text = bases.live ? 'live' : 'scheduled';
  const base = bases[text];
  if (!base) throw new Refusal('fix.not_public', { id }, 'conflict');
  return { article, text, bases, base };
}

/** Whether it is the approved text, or a fix of that. */
async function isFixable(store: Store, { article, text }: FixTarget, revision: Revision): Promise<boolean> {
  return revision.number === article[`${text}_revision`] || (await findFixedText(store, article, revision)) === text;
}

/** A reviewer's fix of the writer's fix counts too. */
async function isOwnFix(store: Store, writer: Writer, article: Article, revision: Revision): Promise<boolean> {
  if (revision.fix_of === null || revision.based_on === null) return false;
  if (revision.admin_id === writer.adminId) return true;
  return isOwnFix(store, writer, article, await requireRevision(store, article, revision.based_on));
}

/** An app may name the newest revision, as in any update. That never brings the newest text into the fix. */
async function baseOfUpdate(store: Store, writer: Writer, target: FixTarget, update: Update): Promise<Revision> {
  const { article, base } = target;
  const named = await requireRevision(store, article, update.base_revision);
  const isNewest = named.number === article.newest_revision;
  const isChosenBase = !isNewest || named.number === base.number || (await isOwnFix(store, writer, article, named));
  if (isChosenBase && (await isFixable(store, target, named))) return named;
  if (isNewest && update.body === undefined) return base;
  throw new Refusal('fix.wrong_base', { number: named.number, base: base.number }, 'conflict');
}

function warningsAbout({ article, text, base: ownFix }: FixTarget, base: Revision, plan: PlannedRevision[]): Message[] {
  const approved = article[`${text}_revision`];
  if (!plan.length) return [];
  if (base.number !== approved) return [message('fix.builds_on', { number: base.number })];
  return ownFix.number === approved ? [] : [message('fix.leaves_out', { number: ownFix.number })];
}

/** An earlier fix of the scheduled text counts too, while it is not yet scheduled. */
function scheduledFixOf({ article, bases }: FixTarget, plan: PlannedRevision[]): number | undefined {
  const number = (plan.find(({ text }) => text === 'scheduled') ?? bases.scheduled)?.number;
  return number === article.scheduled_revision ? undefined : number;
}

export async function saveFix(
  blog: Blog,
  writer: Writer,
  target: FixTarget,
  {
    base,
    content,
    edits,
    warnings = [],
  }: Pick<Update, 'edits'> & { base: Revision; content: Content; warnings?: Message[] },
): Promise<SavedFix> {
  authorize(writer, 'articles.write');
  const { article, text, bases } = target;
  const { plan, incomplete } = await planCarriedFix(writer, { ...bases, [text]: base }, base, content, edits);
  const prepared = await prepareFix(blog, writer, plan);
  if (plan.length) await change(blog, writer, prepared.save);

  const number = plan.find((planned) => planned.text === text)?.number ?? base.number;
  const facts =
    prepared.facts.get(number) ?? (await offloadFor(writer, 'examine', content, await findOrigins(blog))).facts;
  const all = [...warnings, ...warningsAbout(target, base, plan), ...incomplete];
  return {
    ...(await describeSaved(blog, writer, article.id, { number, facts }, all)),
    base,
    text,
    scheduledFix: text === 'live' ? scheduledFixOf(target, plan) : undefined,
    hasUnfinishedWork: [base, bases.live, bases.scheduled].every(
      (other) => !other || !isSameContent(other, bases.newest),
    ),
  };
}

export async function fixLive(blog: Blog, writer: Writer, update: Update): Promise<SavedFix> {
  authorize(writer, 'articles.write');
  const target = await findFixTarget(blog, writer, update.id);
  const { article, text, base: ownFix } = target;
  const base = await baseOfUpdate(blog, writer, target, update);
  const { content, warnings } = await applyUpdate(blog, writer, base, update);
  const fix = { base, content, warnings, edits: update.edits };
  const skipsOwnFix = base.number === article[`${text}_revision`] && ownFix.number !== base.number;
  if (!skipsOwnFix || isSameContent(base, content)) return saveFix(blog, writer, target, fix);

  // The app edited the live text while an earlier fix of its own is open. That fix is kept, unless both change the same words.
  const carried = await offloadFor(writer, 'carryFix', base, content, ownFix, update.edits);
  if (!carried.isComplete) return saveFix(blog, writer, target, fix);
  return saveFix(blog, writer, target, { ...fix, base: ownFix, content: changeContent(ownFix, carried.content) });
}
