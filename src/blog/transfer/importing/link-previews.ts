// A card keeps the preview that its file or an earlier import gave it. With `--fetch`, the others get theirs.
import pLimit from 'p-limit';
import { OPERATOR } from '../../../audit/actor.ts';
import { inEnglish } from '../../../base/message.ts';
import { orRefusal, Refusal } from '../../../base/refusal.ts';
import { quote } from '../../../base/text.ts';
import { getRevision, lookUpArticle } from '../../articles/articles.ts';
import { type LinkPreview, previewsFor } from '../../articles/link-previews.ts';
import type { Blog } from '../../blog.ts';
import type { Version } from '../../imports/versions.ts';
import type { Downloader } from '../../links/download.ts';
import { type FetchedPreview, fetchPreview } from '../../links/fetch-preview.ts';
import type { Fetching } from './images.ts';

/** Each holds its picture in memory until that is stored. */
const FETCHES_AT_ONCE = 4;

export interface PreviewImporter {
  /** `id` is the article that an earlier import made of them. */
  addTo(versions: Version[], id: number | undefined, warnings: string[]): Promise<Version[]>;
  /** The URLs whose previews this run has fetched, and those that still have none. */
  fetched: Set<string>;
  missing: Set<string>;
}

/** What each version had when it was imported before, if the article's newest revisions are from the same files. */
async function earlierPreviews(blog: Blog, id: number | undefined, count: number): Promise<LinkPreview[][]> {
  const article = id === undefined ? undefined : await lookUpArticle(blog, OPERATOR, id);
  if (!article) return [];
  const numbers = Array.from({ length: count }, (_, index) => Math.max(1, article.newest_revision - count + 1 + index));
  return Promise.all(numbers.map(async (number) => (await getRevision(blog, OPERATOR, article, number)).link_previews));
}

export function createPreviewImporter(blog: Blog, { download, onFetched }: Fetching): PreviewImporter {
  const inQueue = pLimit(FETCHES_AT_ONCE);
  /** Also the failed ones, which are not tried again in this run. */
  const attempts = new Map<string, Promise<FetchedPreview | Refusal>>();
  const fetched = new Set<string>();
  const missing = new Set<string>();

  async function fetchOnce(downloader: Downloader, url: string, problems: Set<string>): Promise<LinkPreview[]> {
    const attempt = attempts.get(url) ?? orRefusal(() => inQueue(() => fetchPreview(blog, OPERATOR, downloader, url)));
    attempts.set(url, attempt);
    const result = await attempt;
    if (result instanceof Refusal) {
      problems.add(`The card for ${quote(url)} has no preview. ${result.message}`);
      return [];
    }
    if (result.problem)
      problems.add(`The card for ${quote(url)} has only part of a preview. ${inEnglish(result.problem)}`);
    fetched.add(url);
    onFetched();
    return [result.preview];
  }

  async function addTo(versions: Version[], id: number | undefined, warnings: string[]): Promise<Version[]> {
    if (versions.every(({ examined }) => !examined.facts.cards.length)) return versions;
    const earlier = await earlierPreviews(blog, id, versions.length);
    const problems = new Set<string>();
    const completed: Version[] = [];
    for (const [index, version] of versions.entries()) {
      const { cards } = version.examined.facts;
      const known = [...(earlier[index] ?? []), ...version.link_previews];
      const lacking = (): string[] => cards.filter((url) => !known.some((preview) => preview.url === url));
      if (download)
        known.push(...(await Promise.all(lacking().map((url) => fetchOnce(download, url, problems)))).flat());
      for (const url of lacking()) missing.add(url);
      completed.push({ ...version, link_previews: previewsFor(cards, known) });
    }
    warnings.push(...[...problems].sort());
    return completed;
  }

  return { addTo, fetched, missing };
}
