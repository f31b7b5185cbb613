import { findAdmins } from '../../accounts/people/admin-queries.ts';
import type { Operator } from '../../audit/actor.ts';
import { type Change, change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { inEnglish } from '../../base/message.ts';
import { sha256 } from '../../base/secrets.ts';
import type { Store } from '../../db/store.ts';
import type { NextRevision } from '../articles/add-revision.ts';
import { addRevision } from '../articles/add-revision.ts';
import type { Article } from '../articles/articles.ts';
import { imagesOf } from '../articles/content.ts';
import { insertArticle, requireArticle, updateArticleRow } from '../articles/queries/articles.ts';
import { requireRevision } from '../articles/queries/revisions.ts';
import { findSlugConflict, isSlugInAnyRevision } from '../articles/queries/slugs.ts';
import type { Blog } from '../blog.ts';
import { findImageHosts, insertImageHost } from '../images/host-queries.ts';
import { HOST } from '../images/hosts.ts';
import { LIMITS } from '../limits.ts';
import { obstaclesTo } from '../publishing/readiness.ts';
import { supersedeForNewRevision } from '../publishing/request-queries.ts';
import { goLive, moveToTrash, schedule, takeDown } from '../publishing/transitions.ts';
import { addRedirects } from '../redirects/importing.ts';
import { renderContent } from '../rendering/recent-renderings.ts';
import { findImports, type ImportRecord, saveImport } from './queries.ts';

export interface Version extends Pick<NextRevision, 'content' | 'examined'> {
  /** In the past it is live, and in the future scheduled. */
  liveFrom: string | undefined;
}

export interface ImportedArticle extends Pick<ImportRecord, 'source' | 'root' | 'name'> {
  /** What the file says of its dates and of being public, to tell when that changes. */
  stated: string;
  /** Oldest first. */
  versions: Version[];
  publishedAt: string | undefined;
  author: string | undefined;
  oldPaths: string[];
  exported: { imageHosts: string[]; isTrashed: boolean } | undefined;
}

export interface Imported {
  article: Article;
  allowedHosts: string[];
}

export interface Run {
  /** The articles that this run has already imported or skipped. */
  seen: Set<number>;
  hasFile(path: string): boolean;
}

type Identity = Omit<ImportRecord, 'article_id' | 'revision' | 'status'>;

function identityOf({ source, root, name, stated, versions, author, oldPaths }: ImportedArticle): Identity {
  const contents = versions.map(({ content }) => content);
  const { title = '', body = '' } = contents[0] ?? {};
  return {
    source,
    root,
    name,
    title,
    body_hash: sha256(body.replaceAll('\r', '')),
    fingerprint: sha256(JSON.stringify([contents, stated, author, oldPaths])),
  };
}

/** A folder may have moved, and two folders may each have a hello.md, so the path alone decides only in one place. */
async function findEarlier(tx: Store, file: Identity, { seen, hasFile }: Run): Promise<ImportRecord | undefined> {
  // A copy is not a move: the file that is still there keeps its article.
  const records = (await findImports(tx, file)).filter(
    ({ article_id, source }) => !seen.has(article_id) && (source === file.source || !hasFile(source)),
  );
  const likeness = (record: ImportRecord): number =>
    (['source', 'title', 'body_hash'] as const).filter((key) => record[key] === file[key]).length;
  return (
    records.find(({ root, source }) => root === file.root && source === file.source) ??
    records.sort((one, other) => likeness(other) - likeness(one)).find((record) => likeness(record) >= 2)
  );
}

function reasonToSkip(
  article: Article,
  earlier: ImportRecord,
  { fingerprint }: Identity,
  { exported }: ImportedArticle,
): string | undefined {
  if (earlier.fingerprint === fingerprint) return `It is already article ${article.id}.`;
  const wentLiveOnTime = earlier.status === 'scheduled' && article.status === 'published';
  const wasRolledBack = !exported && article.status === 'published' && article.live_revision !== earlier.revision;
  if (
    article.newest_revision === earlier.revision &&
    !wasRolledBack &&
    (article.status === earlier.status || wentLiveOnTime)
  )
    return undefined;
  return `It has changed, but so has article ${article.id} in Ringi, which was kept.`;
}

/** A draft never keeps a public article from its address. */
async function freeSlug(
  tx: Store,
  id: number,
  { content, liveFrom }: Version,
  { exported, publishedAt }: ImportedArticle,
): Promise<string> {
  if (exported && !liveFrom) return content.slug;
  const isTaken = (slug: string): Promise<unknown> =>
    liveFrom ? findSlugConflict(tx, slug, id) : isSlugInAnyRevision(tx, slug, id);
  const stem = content.slug.slice(0, LIMITS.slug - 20);
  let slug = content.slug;
  if (publishedAt && (await isTaken(slug))) slug = `${stem}-${publishedAt.slice(0, 7)}`;
  for (let suffix = id; await isTaken(slug); suffix++) slug = `${stem}-${suffix}`;
  return slug;
}

async function addVersions(
  current: Change<Operator>,
  id: number,
  first: number,
  given: ImportedArticle,
  warnings: string[],
): Promise<void> {
  const { tx, at } = current;
  for (const [index, version] of given.versions.entries()) {
    const { content, examined, liveFrom } = version;
    const number = first + index;
    const slug = await freeSlug(tx, id, version, given);
    if (slug !== content.slug) warnings.push(`The slug "${content.slug}" is taken, so it has "${slug}".`);
    await addRevision(current, current.actor, { id, number, content: { ...content, slug }, examined });
    await updateArticleRow(tx, id, { newest_revision: number });
    await current.record('article.import', { article_id: id, revision: number });
    if (!liveFrom) continue;
    const article = await requireArticle(tx, id);
    const obstacles = await obstaclesTo(tx, await requireRevision(tx, article));
    if (obstacles.length) warnings.push(`It could not go live. ${obstacles.map(inEnglish).join(' ')}`);
    else await (liveFrom > at ? schedule : goLive)(current, article, number, liveFrom);
  }
}

async function allowHosts({ tx, record }: Change, { versions, exported }: ImportedArticle): Promise<string[]> {
  const shown = versions.flatMap(({ content, examined, liveFrom }) =>
    liveFrom ? imagesOf(content, examined.facts) : [],
  );
  const hosts = new Set(shown.flatMap((image) => (image.kind === 'remote' && HOST.test(image.host) ? image.host : [])));
  for (const host of await findImageHosts(tx)) hosts.delete(host);
  // A blog that did not allow a host showed its images as text.
  const added = [...hosts].filter((host) => exported?.imageHosts.includes(host) ?? true);
  for (const host of added) {
    await insertImageHost(tx, host);
    await record('image_host.allow', { host });
  }
  return added;
}

async function authorOf(
  tx: Store,
  { author, exported }: ImportedArticle,
): Promise<Pick<Article, 'author_id' | 'byline'>> {
  const admins = (await findAdmins(tx)).filter(({ name }) => (author ? name === author : !exported));
  const only = admins.length === 1 ? admins[0] : undefined;
  return { author_id: only?.id ?? null, byline: only ? null : (author ?? null) };
}

/** One transaction for each article, so that an interruption leaves whole ones. */
export async function importArticle(
  blog: Blog,
  operator: Operator,
  given: ImportedArticle,
  run: Run,
  warnings: string[],
): Promise<Imported | string> {
  authorize(operator, 'data.transfer');
  const file = identityOf(given);
  // Ahead of the transaction, which would otherwise wait for the renderer.
  if (!(await findImports(blog, file)).some(({ fingerprint }) => fingerprint === file.fingerprint))
    for (const { content, liveFrom } of given.versions) if (liveFrom) await renderContent(blog, content);
  const { id, outcome } = await change(blog, operator, async (current) => {
    const { tx, at } = current;
    const earlier = await findEarlier(tx, file, run);
    const before = earlier && (await requireArticle(tx, earlier.article_id));
    const reason = before && reasonToSkip(before, earlier, file, given);
    if (reason) {
      // A file that has moved and changes later could not be recognised otherwise.
      if (earlier.root !== file.root || earlier.source !== file.source)
        await saveImport(tx, { ...earlier, root: file.root, source: file.source });
      return { id: before.id, outcome: reason };
    }

    const id = before?.id ?? (await insertArticle(tx, await authorOf(tx, given)));
    if (before) {
      warnings.push('The file has changed, so a revision was added.');
      if (given.author) await updateArticleRow(tx, id, await authorOf(tx, given));
      await supersedeForNewRevision(current, id);
      if (before.status !== 'draft' && !given.versions.some(({ liveFrom }) => liveFrom && liveFrom <= at))
        await takeDown(current, before);
    }
    if (given.publishedAt) await updateArticleRow(tx, id, { published_at: given.publishedAt });
    await addVersions(current, id, (before?.newest_revision ?? 0) + 1, given, warnings);
    if (given.exported?.isTrashed) await moveToTrash(current, await requireArticle(tx, id));
    for (const { address, reason } of await addRedirects(tx, { article_id: id }, given.oldPaths))
      warnings.push(`${address} does not redirect to it. ${reason}`);
    const article = await requireArticle(tx, id);
    await saveImport(tx, { ...file, article_id: id, revision: article.newest_revision, status: article.status });
    return {
      id,
      outcome: { article, allowedHosts: article.status === 'draft' ? [] : await allowHosts(current, given) },
    };
  });
  run.seen.add(id);
  return outcome;
}
