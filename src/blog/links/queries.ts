import { findAuditEntries } from '../../audit/queries.ts';
import type { Message } from '../../base/message.ts';
import { ENGLISH } from '../../base/messages/english.ts';
import { sha256 } from '../../base/secrets.ts';
import type { Store } from '../../db/store.ts';
import type { StoredImage } from '../images/import.ts';
import { type ArticleRequest, endsWithSave } from '../publishing/requests/article-requests.ts';
import { findPendingAbout } from '../publishing/requests/subject-queries.ts';

export const FETCH_ACTION = 'article.fetch';
const CLICKS_SEARCHED = 10;

/** The detail of a click's entry in the audit log, from which any page on any instance can say what failed. */
export interface FetchRecord {
  /** The article's newest, afterwards. */
  revision: number;
  /** By `keyOfUrl`, since the log outlives an article that is erased. */
  problems: Record<string, Message>;
  /** The images that were copied in, by the same keys. */
  copies?: Record<string, StoredImage>;
}

export function keyOfUrl(url: string): string {
  return sha256(url).slice(0, 16);
}

export async function findLastFetch(store: Store, article_id: number): Promise<FetchRecord | undefined> {
  const [entry] = await findAuditEntries(store, { article_id, action: FETCH_ACTION }, undefined, 1);
  if (!entry) return undefined;
  const { revision, problems } = entry.detail as unknown as FetchRecord;
  // Another release may have written it.
  return { revision, problems: Object.fromEntries(Object.entries(problems).filter(([, { key }]) => key in ENGLISH)) };
}

/** What the latest clicks have copied in, by `keyOfUrl`. */
export async function findCopies(store: Store, article_id: number): Promise<Map<string, StoredImage>> {
  const entries = await findAuditEntries(store, { article_id, action: FETCH_ACTION }, undefined, CLICKS_SEARCHED);
  return new Map(
    entries.toReversed().flatMap(({ detail }) => Object.entries((detail as unknown as FetchRecord).copies ?? {})),
  );
}

/** Those that a new revision would end, unless it carries one on. */
export async function findRequestsAtStake(store: Store, articleId: number): Promise<ArticleRequest[]> {
  return (await findPendingAbout(store, articleId)).filter(endsWithSave);
}

/** Of several, which differ in their time, the latest. */
export async function findRequestToPublish(
  store: Store,
  articleId: number,
  revision: number,
): Promise<ArticleRequest | undefined> {
  const pending = await findPendingAbout(store, articleId);
  return pending.findLast((request) => request.kind === 'publish' && request.revision === revision);
}
