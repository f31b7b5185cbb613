// Readers see an article's date and author, so once it is live or scheduled, correcting them follows the route.

import { cleanName } from '../../../accounts/names.ts';
import { type Admin, findAdmin, findAdmins } from '../../../accounts/people/admin-queries.ts';
import { ask } from '../../../approvals/asking.ts';
import { type Approval, findPending } from '../../../approvals/queries.ts';
import type { Person } from '../../../audit/actor.ts';
import { change } from '../../../audit/change.ts';
import { authorize, may } from '../../../audit/permissions.ts';
import { checkField, Refusal } from '../../../base/refusal.ts';
import { oneLine } from '../../../base/text.ts';
import { type Instant, now } from '../../../base/time.ts';
import type { Store } from '../../../db/store.ts';
import { type Article, requireWritableArticle } from '../../articles/queries/articles.ts';
import type { Blog } from '../../blog.ts';
import { deletePreviewLinks } from '../../review/preview-link-queries.ts';
import { correctionSubject } from '../requests/article-requests.ts';
import { needsOthers } from '../route-queries.ts';
import { type Author, applyCorrection, type Correction, changesTo, requireFitting } from './applying.ts';
import { CORRECT } from './kind.ts';

/** Search orders by the minutes since then. */
const EARLIEST_DATE = new Date(0).toISOString();

export interface GivenCorrection {
  id: number;
  date?: Instant | null;
  /** An empty name is no author. */
  author?: { adminId: string } | { name: string };
  /** For the reviewers. */
  note?: string;
}

function checkDate(date: Instant | null | undefined): void {
  if (date && date > now()) throw new Refusal('correction.future', {}, 'invalid', 'date');
  if (date && date < EARLIEST_DATE) throw new Refusal('correction.too_early', {}, 'invalid', 'date');
}

async function cleanAuthor(store: Store, given: NonNullable<GivenCorrection['author']>): Promise<Author> {
  if ('name' in given)
    return {
      author_id: null,
      byline: oneLine(given.name) ? await checkField('name', () => cleanName(given.name)) : null,
    };
  if (!(await findAdmin(store, 'id', given.adminId))) throw new Refusal('correction.no_admin', {}, 'invalid', 'admin');
  return { author_id: given.adminId, byline: null };
}

/** A draft's needs none: its date and author are approved when it is published. */
async function needsRequest(store: Store, person: Person, article: Article): Promise<boolean> {
  return article.status !== 'draft' && (await needsOthers(store, person));
}

/** Gives a request where the route needs more than this person. */
export async function correctArticle(
  blog: Blog,
  person: Person,
  given: GivenCorrection,
): Promise<Approval | undefined> {
  authorize(person, 'articles.correct');
  const { id, date, note } = given;
  checkDate(date);
  const wanted: Correction = { published_at: date, author: given.author && (await cleanAuthor(blog, given.author)) };
  const before = await requireWritableArticle(blog, id);
  const input = changesTo(before, wanted);
  if (!Object.keys(input).length) return undefined;
  if (await needsRequest(blog, person, before))
    return ask(blog, person, CORRECT, { subject: correctionSubject(id), input, note });

  await change(blog, person, async (current) => {
    const { tx } = current;
    const article = await requireWritableArticle(tx, id);
    // It may have gone live, or the route changed, since the check above, which held no lock.
    if (await needsRequest(tx, person, article)) throw new Refusal('correction.needs_review', {}, 'conflict');
    requireFitting(article, input);
    await applyCorrection(current, article, input);
    // A preview link shows the author to anyone, and not everyone may show outsiders something new.
    const showsUnapprovedName = input.author && article.status === 'draft' && !may(person, 'articles.share');
    if (showsUnapprovedName) await deletePreviewLinks(tx, { article_id: id });
  });
  return undefined;
}

/** Those who can be made an article's author. */
export async function listPossibleAuthors(blog: Blog, person: Person): Promise<Admin[]> {
  authorize(person, 'articles.correct');
  return findAdmins(blog);
}

export async function getPendingCorrection(blog: Blog, person: Person, id: number): Promise<Approval | undefined> {
  authorize(person, 'articles.correct');
  return (await findPending(blog, { subject: correctionSubject(id) }, now()))[0];
}
