// A person's click. Nothing else makes the server contact an address from an article.
import pLimit from 'p-limit';
import { findAmending, requireEnoughLeft } from '../../approvals/amending.ts';
import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { type Message, message } from '../../base/message.ts';
import { orRefusal, Refusal } from '../../base/refusal.ts';
import type { Revision } from '../articles/articles.ts';
import { requireWritableArticle } from '../articles/queries/articles.ts';
import { requireRevision } from '../articles/queries/revisions.ts';
import type { Blog } from '../blog.ts';
import { copyImage } from '../images/import.ts';
import { renderingOf } from '../rendering/renderings.ts';
import { offload } from '../worker/pool.ts';
import { fetchPreview } from './fetch-preview.ts';
import { hostsOf, type Target, type Targets, targetsIn } from './offer.ts';
import { FETCH_ACTION, type FetchRecord, findLastFetch, findRequestToPublish, keyOfUrl } from './queries.ts';
import { type Fetched, saveFetched } from './save-fetched.ts';

/** A reverse proxy usually gives up on an answer after 60 s. */
export const FETCH_LIMITS = { count: 50, seconds: 30, secondsEach: 10 };
/** Each holds its file in memory until that is stored. */
const AT_ONCE = 6;

export interface Click {
  id: number;
  /** The revision that the person was shown, and the hosts that they were told of. No other is asked. */
  revision: number;
  hosts: string[];
  which: keyof Targets;
}

export interface FetchOutcome {
  /** The article's newest, afterwards. */
  revision: number;
  isChanged: boolean;
  hasProblems: boolean;
}

/** The second half of a double click waits for the first. */
const underWay = new WeakMap<Blog, Map<string, Promise<FetchOutcome>>>();

async function targetsOf(blog: Blog, revision: Revision): Promise<Targets> {
  return targetsIn({ ...revision, facts: (await renderingOf(blog, revision.article_id, revision.number)).facts });
}

/** What failed last time comes last, so that dead links can't use up every click. */
async function chooseTargets(blog: Blog, click: Click, seen: Revision, newest: Revision): Promise<Target[]> {
  const stillWanted = new Set((await targetsOf(blog, newest))[click.which].map(({ kind, url }) => kind + url));
  const { problems = {} } = (await findLastFetch(blog, click.id)) ?? {};
  const rank = ({ url }: Target): number => {
    const key = problems[keyOfUrl(url)]?.key;
    if (!key) return 1;
    return key === 'link.over_limit' || key === 'download.out_of_time' ? 0 : 2;
  };
  return (await targetsOf(blog, seen))[click.which]
    .filter(({ kind, url, hosts }) => stillWanted.has(kind + url) && hosts.every((host) => click.hosts.includes(host)))
    .sort((one, other) => rank(one) - rank(other));
}

async function fetchAll(blog: Blog, person: Person, seen: Revision, targets: Target[]): Promise<Fetched> {
  const { createDownloader } = await import('./download.ts');
  const download = createDownloader({
    timeoutSeconds: FETCH_LIMITS.secondsEach,
    deadline: AbortSignal.timeout(FETCH_LIMITS.seconds * 1000),
    allowedAddress: blog.allowedAddress,
  });
  const places = targets.some(({ kind }) => kind === 'image') ? await offload('findRemoteImages', seen.body) : [];
  const fetched: Fetched = { previews: [], images: new Map(), problems: new Map() };

  async function fetchOne({ kind, url }: Target): Promise<Message | undefined> {
    if (kind === 'image') {
      const alt = places.find((place) => place.url === url)?.alt;
      if (alt === undefined && url !== seen.cover_image) return message('link.not_replaced', {});
      fetched.images.set(url, await copyImage(blog, person, (await download(url)).bytes, alt ?? ''));
      return undefined;
    }
    const { preview, problem } = await fetchPreview(blog, person, download, url);
    // A refresh that got only a part must not lose the rest.
    const old = problem && seen.link_previews.find((other) => other.url === url);
    fetched.previews.push({
      ...preview,
      image: preview.image ?? old?.image ?? null,
      player: preview.player ?? old?.player ?? null,
    });
    return problem;
  }

  await pLimit(AT_ONCE).map(targets, async (target) => {
    const problem = await orRefusal(() => fetchOne(target));
    if (problem) fetched.problems.set(target.url, problem instanceof Refusal ? problem.reason : problem);
  });
  return fetched;
}

async function fetchAndSave(blog: Blog, person: Person, click: Click): Promise<FetchOutcome> {
  const article = await requireWritableArticle(blog, click.id);
  const [seen, newest] = [await requireRevision(blog, article, click.revision), await requireRevision(blog, article)];
  const targets = await chooseTargets(blog, click, seen, newest);
  if (!targets.length) return { revision: newest.number, isChanged: newest.number > seen.number, hasProblems: false };
  const request = await findRequestToPublish(blog, article.id, newest.number);
  requireEnoughLeft(request && (await findAmending(blog, request, person)));

  const tried = targets.slice(0, FETCH_LIMITS.count);
  const fetched = await fetchAll(blog, person, seen, tried);
  for (const { url } of targets.slice(tried.length))
    fetched.problems.set(url, message('link.over_limit', { count: FETCH_LIMITS.count }));
  const saved = await orRefusal(() => saveFetched(blog, person, article.id, fetched));
  // Also when nothing could be saved, since the hosts were contacted.
  const record: FetchRecord = {
    revision: saved instanceof Refusal ? newest.number : saved.revision,
    problems: Object.fromEntries([...fetched.problems].map(([url, reason]) => [keyOfUrl(url), reason])),
    copies: Object.fromEntries([...fetched.images].map(([url, copy]) => [keyOfUrl(url), copy])),
  };
  const detail = { article_id: article.id, host: hostsOf(tried).join(', '), ...record };
  await change(blog, person, (current) => current.record(FETCH_ACTION, detail));
  if (saved instanceof Refusal) throw saved;
  return { ...saved, hasProblems: fetched.problems.size > 0 };
}

/** Fetches link previews and copies in images, and saves what it got as a new revision. */
export async function fetchLinks(blog: Blog, person: Person, click: Click): Promise<FetchOutcome> {
  authorize(person, 'articles.edit_by_hand');
  const clicks = underWay.get(blog) ?? new Map<string, Promise<FetchOutcome>>();
  underWay.set(blog, clicks);
  const key = JSON.stringify([person.adminId, click]);
  const outcome = clicks.get(key) ?? fetchAndSave(blog, person, click).finally(() => clicks.delete(key));
  clicks.set(key, outcome);
  return outcome;
}
