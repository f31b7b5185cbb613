// A first look at every page, to choose the posts among them and one language for each.
import { orRefusal, Refusal } from '../../../../base/refusal.ts';
import { now } from '../../../../base/time.ts';
import type { Folder } from '../../folder.ts';
import { splitFrontMatter } from '../../front-matter.ts';
import { UNSUPPORTED_MARKUP } from '../files.ts';
import { topicsOf } from '../metadata.ts';
import { asSettings, type Settings, textSetting } from '../settings.ts';
import type { Language } from './config.ts';
import type { Content, Place } from './content.ts';
import { describePage, type Hugo } from './pages.ts';
import { judgeSections, type Traits } from './sections.ts';

interface Candidate extends Traits {
  /** What it shares with its translations. */
  translationKey: string;
  state: 'live' | 'scheduled' | 'hidden';
  addresses: string[];
}

export interface Choice {
  place: Place;
  /** Why it may be no post. */
  doubt?: string;
  /** The addresses of its translations. */
  aliases: string[];
}

export interface Choices {
  posts: Map<string, Choice>;
  /** For a file that is not among the posts. */
  skipped: Map<string, string>;
}

async function candidateOf(hugo: Hugo, place: Place, own: Settings | Refusal): Promise<Candidate> {
  const page = own instanceof Refusal ? own : await orRefusal(() => describePage(hugo, place, own));
  // If it is a post, the import reports what is wrong with it.
  if (page instanceof Refusal)
    return {
      place,
      type: '',
      hasDate: true,
      hasTopics: false,
      translationKey: place.path,
      state: 'hidden',
      addresses: [],
    };
  const isAhead = page.date !== undefined && page.date > now();
  return {
    place,
    type: textSetting(page.data, 'type').toLowerCase(),
    hasDate: page.date !== undefined,
    hasTopics: topicsOf(page.fields).length > 0,
    translationKey: textSetting(page.data, 'translationkey') || place.path,
    state: page.whyDraft ? 'hidden' : isAhead ? 'scheduled' : 'live',
    addresses: [page.address, ...page.aliases],
  };
}

async function readCandidates(folder: Folder, hugo: Hugo, places: Place[]): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  let last: { source: string; own: Settings | Refusal } | undefined;
  for (const place of places.toSorted(
    (one, other) => Number(one.source > other.source) - Number(one.source < other.source),
  )) {
    const { source } = place;
    if (last?.source !== source)
      last = {
        source,
        own: await orRefusal(async () => asSettings(splitFrontMatter(await folder.readText(source)).data)),
      };
    candidates.push(await candidateOf(hugo, place, last.own));
  }
  return candidates;
}

export async function choosePosts(
  folder: Folder,
  hugo: Hugo,
  content: Content,
  languages: Language[],
): Promise<Choices> {
  const choices: Choices = { posts: new Map(), skipped: new Map(content.skipped) };
  const pages: Place[] = [];
  for (const place of content.places) {
    if (place.kind === 'section') choices.skipped.set(place.source, 'It is the list page of a section, not a post.');
    else if (place.whyHidden && UNSUPPORTED_MARKUP.test(place.source))
      choices.skipped.set(place.source, `It was not built, because ${place.whyHidden}.`);
    else pages.push(place);
  }
  const candidates = await readCandidates(folder, hugo, pages);
  const judge = judgeSections(candidates);
  // A post comes in the first language in which readers could see it.
  const rankOf = ({ state, place }: Candidate): number =>
    ['live', 'scheduled', 'hidden'].indexOf(state) * languages.length + languages.indexOf(place.language);
  const originals = new Map<string, Choice>();
  for (const candidate of candidates.sort((one, other) => rankOf(one) - rankOf(other))) {
    const { place, translationKey, state, addresses } = candidate;
    const verdict = judge(candidate);
    const translated = originals.get(translationKey);
    const original =
      choices.posts.get(place.source) ?? (translated?.place.language === place.language ? undefined : translated);
    if (original) {
      choices.skipped.set(place.source, `It is a translation of ${original.place.source}.`);
      if (state !== 'hidden') original.aliases = original.aliases.concat(addresses);
    } else if (verdict.is === 'page') choices.skipped.set(place.source, verdict.reason);
    else {
      const choice = { place, doubt: verdict.is === 'unsure' ? verdict.reason : undefined, aliases: [] };
      choices.posts.set(place.source, choice);
      if (!translated) originals.set(translationKey, choice);
    }
  }
  return choices;
}
