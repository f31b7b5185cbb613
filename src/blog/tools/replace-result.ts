// What replace_text tells a model.
import { RESULT_CHARACTERS, takeWithin } from '../../base/result-size.ts';
import { counted, shorten } from '../../base/text.ts';
import type { ArticlePlan, Remark } from '../articles/replacing/planning.ts';
import type { Replaced, ReplaceInput } from '../articles/replacing/replacing.ts';
import type { LongerWord } from '../articles/text/longer-words.ts';

type Fields = Record<string, unknown>;

const PLACES_SHOWN = 3;
const EXAMPLES_SHOWN = 12;
const TITLES_SHOWN = 30;
const TITLE_LENGTH = 30;
/** In characters. A list that is cut has its whole length beside it. */
const ROOM = { ids: 400, links: 1200, words: { least: 600, most: 3000 } };

const REMARKS: Record<Remark, string> = {
  with_unpublished_work:
    'Those in with_unpublished_work have other edits that readers have not seen, which publishing would take along. on: "live" avoids that.',
  not_published: 'Those in not_published are drafts: leave them out of publish_articles unless they are to go live.',
  scheduled:
    'Those in scheduled have a scheduled text that keeps the old wording. on: "live" fixes that and keeps its time.',
  still_live: 'Those in still_live have it only in their live or scheduled text. on: "live" changes that.',
  with_earlier_fix:
    'Those in with_earlier_fix include your earlier fixes, which are not live yet, and would publish them too. Their requests stay pending, and any can be approved first.',
  drafts_changed: 'Saving also changes the unfinished work of drafts_changed, which stays unpublished.',
  drafts_not_changed:
    'drafts_not_changed have it only in unpublished text. To change those, send them as ids without on.',
};

function listFields(name: string, items: unknown[], room: number): Fields {
  const shown = takeWithin(items, room);
  return {
    ...(items.length && { [name]: shown }),
    ...(shown.length < items.length && { [`${name}_count`]: items.length }),
  };
}

function leftOf(plans: ArticlePlan[]): Record<string, { count: number; places?: object[] }> {
  const all: ReturnType<typeof leftOf> = {};
  for (const { article, results } of plans) {
    for (const [reason, { count, places }] of Object.entries(results[0]?.left ?? {})) {
      // Nobody needs to look at what is right already, or at what they excepted themselves.
      const left = all[reason] ?? { count: 0, ...(!['already_so', 'except'].includes(reason) && { places: [] }) };
      all[reason] = left;
      left.count += count;
      for (const place of places)
        if (left.places && left.places.length < PLACES_SHOWN) left.places.push({ id: article.id, ...place });
    }
  }
  return all;
}

/** The most frequent first. An article's texts are mostly the same, so a word counts only in the first that has it. */
function longerWordsOf(plans: ArticlePlan[]): LongerWord[] {
  const all = new Map<string, LongerWord>();
  for (const { results } of plans) {
    const seen = new Set<string>();
    for (const { words } of results) {
      for (const { word, count, example } of words.filter(({ word }) => !seen.has(word)))
        all.set(word, { word, example, ...all.get(word), count: count + (all.get(word)?.count ?? 0) });
      for (const { word } of words) seen.add(word);
    }
  }
  return [...all.values()].sort((one, other) => other.count - one.count);
}

/** The word to except is often a rare one, so examples give way to more words. */
function wordFields(words: LongerWord[], isDryRun: boolean, room: number): Fields {
  const withExamples = isDryRun ? takeWithin(words.slice(0, EXAMPLES_SHOWN), room / 2) : [];
  const rest = words.slice(withExamples.length).map(({ word }) => word);
  return {
    ...(withExamples.length && {
      longer_words: withExamples.map(({ word, count, example }) => ({ word, count, example })),
    }),
    ...listFields(
      isDryRun ? 'more_longer_words' : 'changed_in_words',
      rest,
      isDryRun ? room / 2 : ROOM.words.least / 2,
    ),
  };
}

function nextStep({ dry_run }: ReplaceInput, changed: number, hasWaiting: boolean, hasWords: boolean): string {
  const waiting = 'Your fixes in waiting have it already, and are not live: ask with publish_articles unless you have.';
  if (!changed)
    return hasWaiting ? `Nothing more to change. ${waiting}` : 'Nothing to change. Case and width must match.';
  if (!dry_run) {
    const entries = hasWaiting ? 'articles and waiting' : 'articles';
    return `Saved; readers see no change yet. Next, call publish_articles with the entries of ${entries}.`;
  }
  const check = hasWords ? 'Put any of longer_words that must stay into except, and call' : 'Call';
  return `Nothing was saved. ${check} again without dry_run.`;
}

export function replaceResult(input: ReplaceInput, { plans, brokenLinks }: Replaced): Fields {
  const isDryRun = !!input.dry_run;
  const entries = plans.flatMap((plan) => plan.entries);
  const waiting = plans.flatMap(({ article: { id }, waiting }) => waiting.map((revision) => ({ id, revision })));
  const remarks = (Object.keys(REMARKS) as Remark[])
    .map((name) => ({ name, ids: plans.flatMap(({ article, remarks }) => (remarks.includes(name) ? article.id : [])) }))
    .filter(({ ids }) => ids.length);
  const ended = plans.flatMap(({ article: { id }, endedRequests }) =>
    endedRequests.map((approval_id) => ({ id, approval_id })),
  );
  const headings = plans.reduce(
    (sum, { results }) => sum + (results.find(({ count }) => count)?.anchors.length ?? 0),
    0,
  );
  const showsTitles = isDryRun && entries.length <= TITLES_SHOWN;
  const left = leftOf(plans);
  const words = longerWordsOf(plans);
  const sentences = [
    nextStep(input, entries.length, waiting.length > 0, words.length > 0),
    ...remarks.map(({ name }) => REMARKS[name]),
    ended.length > 0 && `Saving ${isDryRun ? 'would end' : 'has ended'} the pending requests in ends_requests.`,
    headings > 0 &&
      `It changes the anchor of ${counted(headings, 'heading')}, so links to ${headings > 1 ? 'them' : 'it'} from other sites will open at the top.`,
    brokenLinks.length > 0 && 'Give each of broken_links its new_anchor, with update_article.',
    !entries.length && (left.code || left.urls || left.markup) && 'To change what was left, use include.',
    left.slug && 'A slug changes only with update_article.',
    left.topics && 'To rename a topic, send its whole name with topic: true.',
  ];
  const fields = {
    ...(isDryRun && { dry_run: true }),
    articles: entries.map(({ id, title, base, revision, count, isScheduled }) => ({
      id,
      revision: isDryRun ? base : revision,
      count,
      ...(showsTitles && {
        title: shorten(title, TITLE_LENGTH),
      }),
      ...(isScheduled && { scheduled: true }),
    })),
    total: entries.reduce((sum, { count }) => sum + count, 0),
    left,
    ...(waiting.length && { waiting }),
    // Whole where the model has to take them out of what it publishes.
    ...Object.assign(
      {},
      ...remarks.map(({ name, ids }) =>
        listFields(name, ids, name === 'drafts_not_changed' || name === 'still_live' ? ROOM.ids : Infinity),
      ),
    ),
    ...listFields('ends_requests', ended, ROOM.ids),
    ...listFields('broken_links', brokenLinks, ROOM.links),
  };
  const message = sentences.filter(Boolean).join(' ');
  const room = RESULT_CHARACTERS - JSON.stringify(fields).length - message.length - 100;
  return {
    ...fields,
    ...wordFields(words, isDryRun, Math.min(ROOM.words.most, Math.max(ROOM.words.least, room))),
    message,
  };
}
