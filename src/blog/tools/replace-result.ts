// What replace_text tells a model.
import { type Fields, RESULT_CHARACTERS, takeWithin } from '../../base/result-size.ts';
import { counted, shorten } from '../../base/text.ts';
import type { ArticlePlan, Remark } from '../articles/replacing/planning.ts';
import type { Replaced, ReplaceInput } from '../articles/replacing/replacing.ts';
import type { LongerWord } from '../articles/text/longer-words.ts';

const PLACES_SHOWN = 3;
const EXAMPLES_SHOWN = 12;
const PLAIN_EXAMPLES_SHOWN = 3;
const TITLES_SHOWN = 30;
const TITLE_LENGTH = 30;
/** In characters. A list that is cut has its whole length beside it. */
const ROOM = { ids: 400, links: 1200, findings: 600, words: { least: 600, most: 3000 } };

const REMARKS: Record<Remark, string> = {
  with_unpublished_work:
    'Those in with_unpublished_work have other edits that readers have not seen, which publishing would take along. on: "live" avoids that.',
  not_published: 'Those in not_published are drafts: leave them out of publish_articles unless they are to go live.',
  under_review:
    'Those in under_review are in a request of another person, which stays pending. Leave it to them to ask for the new revision.',
  scheduled:
    'Those in scheduled have a scheduled text that keeps the old wording. on: "live" fixes that and keeps its time.',
  still_live: 'Those in still_live have it only in their live or scheduled text. on: "live" changes that.',
  with_earlier_fix:
    'Those in with_earlier_fix include your earlier fixes, which are not live yet, and would publish them too. Asking loses none of them.',
  drafts_changed: 'Saving also changes the unfinished work of drafts_changed, which stays unpublished.',
  drafts_not_changed:
    'drafts_not_changed have it only in unpublished text. To change those, send them as ids without on.',
};

/** Publishing the new revision of these would do more than make this change. */
const NOT_TO_PUBLISH: Remark[] = ['with_unpublished_work', 'not_published', 'under_review', 'scheduled'];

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

/** From the first, the middle and the last article, since neighbours tend to be alike. */
function examplesOf(plans: ArticlePlan[]): string[] {
  const all = [...new Set(plans.flatMap(({ results }) => results.find(({ example }) => example)?.example ?? []))];
  if (all.length <= PLAIN_EXAMPLES_SHOWN) return all;
  return all.filter((_, index) => [0, all.length >> 1, all.length - 1].includes(index));
}

function misreadLinesOf(plans: ArticlePlan[]): { id: number; line: number }[] {
  return plans.flatMap(({ article: { id }, results }) =>
    (results.find(({ misreadLines }) => misreadLines.length)?.misreadLines ?? []).map((line) => ({ id, line })),
  );
}

function whyNoChange(plans: ArticlePlan[]): string {
  if (plans.some(({ waiting }) => waiting.length))
    return 'Nothing more to change. Your fixes in waiting have it already, and are not live: ask with publish_articles unless you have.';
  const reasons = Object.keys(leftOf(plans));
  if (reasons.join() === 'already_so') return 'Nothing to change: each match already reads as new_text.';
  const hasMatches = reasons.length > 0 || plans.some(({ remarks }) => remarks.length);
  return hasMatches ? 'Nothing to change.' : 'Nothing to change: no match. Case and width must match.';
}

function afterSaving(plans: ArticlePlan[]): string {
  const saved = 'Saved; readers see no change yet.';
  const isPublishable = ({ entries, waiting, remarks }: ArticlePlan): boolean =>
    entries.length + waiting.length > 0 && !remarks.some((name) => NOT_TO_PUBLISH.includes(name));
  if (!plans.some(isPublishable)) return saved;
  const lists = plans.some(({ waiting }) => waiting.length) ? 'articles and waiting' : 'articles';
  const held = NOT_TO_PUBLISH.filter((name) => plans.some(({ remarks }) => remarks.includes(name)));
  const exception = held.length ? `, except those in ${held.join(' or ')}` : '';
  return `${saved} Next, call publish_articles with the entries of ${lists}${exception}.`;
}

function nextStep({ dry_run }: ReplaceInput, plans: ArticlePlan[], hasWords: boolean): string {
  if (!plans.some(({ entries }) => entries.length)) return whyNoChange(plans);
  if (!dry_run) return afterSaving(plans);
  const check = hasWords ? 'Put any of longer_words that must stay into except, and call' : 'Call';
  return `Nothing was saved. ${check} again without dry_run.`;
}

export function replaceResult(input: ReplaceInput, { plans, brokenLinks }: Replaced, findings: object[]): Fields {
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
  const misread = misreadLinesOf(plans);
  const examples = isDryRun ? examplesOf(plans) : [];
  const sentences = [
    findings.length > 0 && 'new_text may break the house style: see findings first.',
    misread.length > 0 &&
      'It changes how the Markdown is read on the lines in markup_changed, and may leave stray signs: read those first.',
    nextStep(input, plans, words.length > 0),
    ...remarks.map(({ name }) => REMARKS[name]),
    ended.length > 0 && `Saving ${isDryRun ? 'would end' : 'has ended'} the pending requests in ends_requests.`,
    headings > 0 &&
      `It changes the anchor of ${counted(headings, 'heading')}, so links to ${headings > 1 ? 'them' : 'it'} from other sites will open at the top.`,
    brokenLinks.length > 0 && 'Give each of broken_links its new_anchor, with update_article.',
    !entries.length && (left.code || left.urls || left.markup) && 'To change what was left, use include.',
    left.names && 'left.names are pieces of longer names, such as a-b or a.js. include: ["urls"] changes them too.',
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
    ...(examples.length && { examples }),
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
    ...listFields('markup_changed', misread, ROOM.ids),
    ...listFields('findings', findings, ROOM.findings),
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
