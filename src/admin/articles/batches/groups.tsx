import type { Child } from 'hono/jsx';
import { groupBy } from '../../../base/group-by.ts';
import { revealInvisibles } from '../../../base/invisible.ts';
import { formatCount } from '../../../base/text.ts';
import type { Comparison } from '../../../blog/review/batches/comparing.ts';
import type { TopicGroup } from '../../../blog/review/batches/topic-groups.ts';
import { nameOf, type Place, textAround, type WordGroup } from '../../../blog/review/batches/word-groups.ts';
import type { Html } from '../../../web/document.tsx';
import { languageOf, listSeparator, t, tx } from '../../../web/language.ts';
import { Untrusted } from '../../layout/parts.tsx';
import { FIELD_LABELS } from '../review/changes.tsx';
import { articleAnchor, articleCount } from './parts.tsx';

const EXAMPLES = 3;
const CONTEXT_LENGTH = 36;

function idOf({ next }: Comparison): number {
  return next.revision.article_id;
}

function ArticleLink({ text }: { text: Comparison }): Html {
  return (
    <a href={`#${articleAnchor(idOf(text))}`}>
      <Untrusted text={text.after.title} />
    </a>
  );
}

/** Without half a character at either end. */
function excerpt(line: string, start: number, end: number): string {
  return revealInvisibles(line.slice(Math.max(0, start), end).replace(/\p{Surrogate}/gu, ''));
}

function PlaceView({ place }: { place: Place<Comparison> }): Html {
  const { line, from, to } = place;
  const { before, after } = textAround(place);
  return (
    <li lang={languageOf(line.text)}>
      {line.field !== 'body' && [<span class="badge">{t(FIELD_LABELS[line.field])}</span>, ' ']}
      {(before.length > CONTEXT_LENGTH ? '…' : '') + excerpt(before, before.length - CONTEXT_LENGTH, before.length)}
      <del>{from}</del>→<ins>{to}</ins>
      {excerpt(after, 0, CONTEXT_LENGTH) + (after.length > CONTEXT_LENGTH ? '…' : '')}
    </li>
  );
}

function Places({ places }: { places: Place<Comparison>[] }): Html {
  return (
    <ul class="places">
      {places.map((place) => (
        <PlaceView place={place} />
      ))}
    </ul>
  );
}

/** A title first, since more people read it, and then places that are far apart. */
function examplesOf(places: Place<Comparison>[]): Place<Comparison>[] {
  const spread = Array.from({ length: EXAMPLES }, (_, index) => places[Math.floor((index * places.length) / EXAMPLES)]);
  const title = places.find(({ line }) => line.field === 'title');
  return [...new Set([title, ...spread])].filter((place) => place !== undefined).slice(0, EXAMPLES);
}

function Arrow({ from, to }: { from: string; to: string }): Html {
  return (
    <strong>
      <Untrusted text={from} /> → <Untrusted text={to} />
    </strong>
  );
}

export function wordGroupName(group: WordGroup<Comparison>): Child {
  const { places } = group;
  return tx('{change}, {count} times in {articles}', {
    change: <Arrow {...nameOf(group)} />,
    count: formatCount(places.length),
    articles: articleCount(places.map(({ text }) => idOf(text))),
  });
}

/** The new word with the letters that lead a katakana word, since QRコード is no kind of コード. */
function compoundOf({ line, at, to }: Place<Comparison>): string {
  const letters = /^\p{sc=Katakana}/u.test(to) && /[A-Za-z]+$/.exec(excerpt(line.text, at - CONTEXT_LENGTH, at));
  return letters ? letters[0] + to : to;
}

export function WordGroupView({ group }: { group: WordGroup<Comparison> }): Html {
  const { to, places } = group;
  const compounds = groupBy(
    places.filter((place) => compoundOf(place) !== to),
    compoundOf,
  );
  const named = [...compounds].map(([word, { length }]) => (length > 1 ? `${word} ×${length}` : word));
  return (
    <div class="change-group">
      <h3>{wordGroupName(group)}</h3>
      {named.length > 0 && (
        <p>{tx('Also in longer words: {words}', { words: <Untrusted text={named.join(listSeparator())} /> })}</p>
      )}
      <Places places={examplesOf(places)} />
      <details>
        <summary>{t('Show every place')}</summary>
        {[...groupBy(places, ({ text }) => text)].map(([text, own]) => (
          <>
            <h4>
              <ArticleLink text={text} />
            </h4>
            <Places places={own} />
          </>
        ))}
      </details>
    </div>
  );
}

export function topicGroupName({ from, to, texts }: TopicGroup<Comparison>): Child {
  const articles = articleCount(texts.map(idOf));
  if (from && to) return tx('Topics: {change}, {articles}', { change: <Arrow from={from} to={to} />, articles });
  const topic = (
    <strong>
      <Untrusted text={from ?? to ?? ''} />
    </strong>
  );
  return tx(to ? 'Topics: {topic} is added, {articles}' : 'Topics: {topic} is removed, {articles}', {
    topic,
    articles,
  });
}

export function TopicGroupView({ group }: { group: TopicGroup<Comparison> }): Html {
  const { to, texts } = group;
  const merged = texts.filter(({ before }) => to && before.topics.includes(to));
  return (
    <div class="change-group">
      <h3>{topicGroupName(group)}</h3>
      {merged.length > 0 && (
        <p>
          {t('Where an article has both, they become one: {articles}.', { articles: articleCount(merged.map(idOf)) })}
        </p>
      )}
      <details>
        <summary>{t('Show each article’s topics')}</summary>
        <ul class="places">
          {texts.map((text) => (
            <li>
              <ArticleLink text={text} />{' '}
              <del>
                <Untrusted text={text.before.topics.join(', ')} />
              </del>
              {' → '}
              <ins>
                <Untrusted text={text.after.topics.join(', ')} />
              </ins>
            </li>
          ))}
        </ul>
      </details>
    </div>
  );
}
