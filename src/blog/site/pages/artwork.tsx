// The picture of an article without a cover is drawn by the stylesheet, in the blog's colour, and costs no request.
import { sha256 } from '../../../base/secrets.ts';
import type { Html } from '../../../web/document.tsx';
import { topicSlug } from '../../articles/topic-names.ts';
import type { LiveArticle } from '../../publishing/live/live-articles.ts';

const PATTERNS = ['ripples', 'checks', 'rings', 'scales', 'dots', 'stripes', 'lattice'];
const TONES = 5;
const MAX_COLUMNS = 3;

const toneNumberOf = (text: string): number => Number.parseInt(sha256(text).slice(0, 6), 16) % TONES;

/** A class that is always the same for the same text. */
export function toneOf(text: string): string {
  return `tone-${toneNumberOf(text)}`;
}

/** Each wanted number out of `count`, or the next that none of the few before it has. */
function unlikeNeighbours(wanted: number[], count: number): number[] {
  const chosen: number[] = [];
  for (let number of wanted) {
    while (chosen.slice(-MAX_COLUMNS).includes(number)) number = (number + 1) % count;
    chosen.push(number);
  }
  return chosen;
}

/** Classes for each article of a list: its own pattern and its topic's tone, unless one beside or above it has that. */
export function artworkFor(articles: LiveArticle[]): string[] {
  const patterns = unlikeNeighbours(
    articles.map(({ id }) => id % PATTERNS.length),
    PATTERNS.length,
  );
  const tones = unlikeNeighbours(
    articles.map(({ id, topics }) => toneNumberOf(topicSlug(topics[0] ?? String(id)))),
    TONES,
  );
  return patterns.map((pattern, index) => `${PATTERNS[pattern]} tone-${tones[index]}`);
}

export function Artwork({ article, classes }: { article: LiveArticle; classes: string }): Html {
  return <div class={`picture artwork ${classes}`} data-topic={article.topics[0]} aria-hidden="true" />;
}
