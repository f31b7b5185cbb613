import { findAdmins } from '../../accounts/people/admin-queries.ts';
import type { Operator } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import type { Instant } from '../../base/time.ts';
import type { Store } from '../../db/store.ts';
import type { Article, ArticleKind } from '../articles/articles.ts';
import { isSameContent } from '../articles/content.ts';
import { areSamePreviews } from '../articles/link-previews.ts';
import { findArticle, insertArticle, requireArticle, updateArticleRow } from '../articles/queries/articles.ts';
import { requireRevision } from '../articles/queries/revisions.ts';
import type { Blog } from '../blog.ts';
import type { Author } from '../publishing/corrections/applying.ts';
import { moveToTrash } from '../publishing/transitions.ts';
import { renderContent } from '../rendering/recent-renderings.ts';
import { allowHosts } from './hosts.ts';
import { findImport, type ImportRecord, isImported, saveImport } from './queries.ts';
import { importRedirects } from './redirects.ts';
import type { Identity } from './signs.ts';
import { TAKEN_DOWN, takeDownImported, whyLeftAlone } from './updating.ts';
import { addVersions, isStored, publishVersions, takeDownIfWithdrawn, type Version } from './versions.ts';

/** What is needed even of a post whose text is not stored. */
export interface PostFacts {
  identity: Identity & Pick<ImportRecord, 'old_blog' | 'root'>;
  /** The article that an earlier import made of it. */
  id: number | undefined;
  isPublic: boolean;
  addresses: string[];
  exported: { imageHosts: string[]; isTrashed: boolean } | undefined;
}

export interface ImportedArticle extends PostFacts {
  kind: ArticleKind;
  /** The text as the file has it, if that is not the first of the versions. */
  original: Version | undefined;
  /** Oldest first. */
  versions: Version[];
  /** When it was first published, if that is known. Null if its date is still ahead. */
  publishedAt: Instant | null | undefined;
  author: string | undefined;
}

export type Outcome = { warnings: string[] } & (
  | { article: Article; allowedHosts: string[] }
  /** Nothing was stored, but for new redirects. */
  | { reason: string }
);

async function authorOf(tx: Store, { author, exported }: ImportedArticle): Promise<Author> {
  const admins = (await findAdmins(tx)).filter(({ name }) => (author ? name === author : !exported));
  const only = admins.length === 1 ? admins[0] : undefined;
  return { author_id: only?.id ?? null, byline: only ? null : (author ?? null) };
}

/** Gives nothing if the import may go on to store the post's text. */
async function leaveAlone(current: Change<Operator>, given: PostFacts): Promise<Outcome | undefined> {
  const { tx } = current;
  const { id, identity, isPublic, addresses, exported } = given;
  const record = id === undefined ? undefined : await findImport(tx, id);
  if (!record) {
    const isNew = !(await isImported(tx, identity));
    return isNew ? undefined : { reason: 'Another import has just brought it in.', warnings: [] };
  }
  const article = await findArticle(tx, record.article_id);
  const reason = whyLeftAlone(article, record, !!exported);
  if (!reason) return undefined;
  // A file that has moved and changes later could not be recognised otherwise.
  const moved = { ...record, ...identity, body_hash: record.body_hash };
  await saveImport(tx, moved);
  if (!article) return { reason, warnings: [] };
  const warnings = await importRedirects(current, { article_id: article.id }, addresses);
  if (isPublic || !(await takeDownImported(current, article, moved))) return { reason, warnings };
  return { article: await requireArticle(tx, article.id), allowedHosts: [], warnings: [TAKEN_DOWN, ...warnings] };
}

/** For a post whose article has been changed or erased in Ringi. */
export async function keepArticle(blog: Blog, operator: Operator, given: PostFacts): Promise<Outcome> {
  authorize(operator, 'data.transfer');
  const outcome = await change(blog, operator, (current) => leaveAlone(current, given));
  return outcome ?? { reason: 'Its article changed in Ringi during the import. Import it again.', warnings: [] };
}

/** Gives whether anything changed. What a person has corrected stays. */
async function setDateAndAuthor(tx: Store, article: Article, given: ImportedArticle): Promise<boolean> {
  const author = await authorOf(tx, given);
  // A team often imports first, and gets its accounts afterwards.
  const hasAccountNow = article.byline !== null && author.author_id !== null;
  const isSameAuthor = given.author === article.author_name && !hasAccountNow;
  const keepsAuthor = article.author_corrected || !given.author || isSameAuthor;
  // An article stays live if its new date has passed during the import.
  const hasNoDateToGive =
    given.publishedAt === undefined || (given.publishedAt === null && article.status === 'published');
  const keepsDate = article.date_corrected || hasNoDateToGive || given.publishedAt === article.published_at;
  if (!keepsAuthor) await updateArticleRow(tx, article.id, author);
  // The feed knows an entry by its first date.
  const original_published_at = article.original_published_at ?? article.published_at;
  if (!keepsDate) await updateArticleRow(tx, article.id, { published_at: given.publishedAt, original_published_at });
  return !keepsAuthor || !keepsDate;
}

async function whyRevised(tx: Store, before: Article, versions: Version[]): Promise<string> {
  const [old, next] = [await requireRevision(tx, before), versions.at(-1)];
  return next && isSameContent(old, next.content) && !areSamePreviews(old.link_previews, next.link_previews)
    ? 'It has new link previews, so a revision was added.'
    : 'Its text is not what was imported before, so a revision was added.';
}

async function store(current: Change<Operator>, given: ImportedArticle): Promise<Outcome> {
  const { tx } = current;
  const { identity, original, versions } = given;
  const before = given.id === undefined ? undefined : await requireArticle(tx, given.id);
  const id = before?.id ?? (await insertArticle(tx, { kind: given.kind, ...(await authorOf(tx, given)) }));
  const isSameFile = (await findImport(tx, id))?.body_hash === identity.body_hash;
  const hasNewText = !before || !(await isStored(tx, before, versions));
  if (hasNewText) await addVersions(current, id, before, original && !isSameFile ? [original, ...versions] : versions);

  // First, since a post whose date has moved ahead loses its old one, and a live article must have a date.
  const wasWithdrawn = await takeDownIfWithdrawn(current, id, versions);
  const hasNewFacts = await setDateAndAuthor(tx, await requireArticle(tx, id), given);
  const published = await publishVersions(current, id, versions, hasNewText && !isSameFile);
  const warnings = published.obstacles;
  if (given.exported?.isTrashed && before?.status !== 'trashed')
    await moveToTrash(current, await requireArticle(tx, id));
  warnings.push(...(await importRedirects(current, { article_id: id }, given.addresses)));
  const article = await requireArticle(tx, id);
  await saveImport(tx, { ...identity, article_id: id, revision: article.newest_revision, status: article.status });

  const hasNewState = wasWithdrawn || published.hasChanged || article.status !== before?.status;
  if (!hasNewText && !hasNewFacts && !hasNewState) return { reason: `It is already article ${id}.`, warnings };
  if (!hasNewText) await current.record('article.import', { article_id: id, revision: article.newest_revision });
  if (before && hasNewText) warnings.push(await whyRevised(tx, before, versions));
  if (before && before.status !== 'draft' && !given.isPublic && article.status === 'draft') warnings.push(TAKEN_DOWN);
  if (before?.status === 'published' && article.status === 'scheduled')
    warnings.push('It was taken down until its new date.');
  const allowedHosts =
    article.status === 'draft' ? [] : await allowHosts(current, versions, given.exported?.imageHosts);
  return { article, allowedHosts, warnings };
}

/** One transaction for each article, so that an interruption leaves whole ones. */
export async function importArticle(blog: Blog, operator: Operator, given: ImportedArticle): Promise<Outcome> {
  authorize(operator, 'data.transfer');
  const before = given.id === undefined ? undefined : await findArticle(blog, given.id);
  // Ahead of the transaction, which would otherwise wait for the renderer.
  if (!before || !(await isStored(blog, before, given.versions)))
    for (const { content, goesLive } of given.versions) if (goesLive) await renderContent(blog, content);
  return change(blog, operator, async (current) => (await leaveAlone(current, given)) ?? store(current, given));
}
