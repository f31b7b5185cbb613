import type { Child } from 'hono/jsx';
import { shorten } from '../../base/text.ts';
import type { Spot } from '../core/hidden-text.ts';
import type { Concerns } from '../core/people-only/concerns.ts';
import type { Html } from '../views/document.tsx';
import { type Phrase, t } from '../views/language.ts';
import { FIELD_LABELS } from './changes.tsx';
import { Untrusted } from './parts.tsx';

const MOST_LISTED = 200;

function spot({ field, line, what }: Spot): string {
  return `${what}: ${t(FIELD_LABELS[field])}${field === 'body' ? ` ${t('line {line}', { line })}` : ''}`;
}

/** As text and not as a link, so that a slip of the finger opens nothing. */
function address({ host, url }: { host: string; url: string }, note?: string): Child {
  return (
    <>
      <strong>{host}</strong> {note} <code>{shorten(url, 1000)}</code>
    </>
  );
}

/** One of each host first, so that many harmless addresses can't push another off the list. */
function hostsFirst<Item extends { host: string }>(items: Item[]): Item[] {
  return [...new Set([...new Map(items.map((item) => [item.host, item])).values(), ...items])];
}

export function ConcernsView({ concerns }: { concerns: Concerns }): Html {
  const { credentials, invisibles, invisibleCount, newLinks, remoteImages, newlyPublic, comments } = concerns;
  const groups: [title: Phrase, items: Child[], look?: string, count?: number][] = [
    ['Looks like a credential', credentials.map(spot), 'grave'],
    ['Invisible characters', invisibles.map(spot), 'grave', invisibleCount],
    ['New links to other sites', hostsFirst(newLinks).map((link) => address(link))],
    [
      'Images on other hosts',
      hostsFirst(remoteImages).map((image) =>
        address(image, t(image.isAllowed ? '(readers will load it)' : '(not allowed: shows as text)')),
      ),
    ],
    [
      'Images that become public',
      newlyPublic.map((url) => (
        <a href={url}>
          <img src={url} alt={t('Open the image')} loading="lazy" />
        </a>
      )),
      'thumbnails',
    ],
    ['Comments, which readers do not get', comments.map((comment) => <Untrusted text={shorten(comment, 1000)} />)],
  ];
  const found = groups.filter(([, items]) => items.length);
  return (
    <section>
      <h2>{t('Worth a look')}</h2>
      {!found.length && (
        <p class="quiet">
          {t('No new links or images, and no comments, invisible characters or credentials were found.')}
        </p>
      )}
      {found.map(([title, items, look = '', count = items.length]) => (
        <div class={`concern ${look}`}>
          <h3>
            {t(title)} <span class="badge">{count}</span>
          </h3>
          <ul>
            {items.slice(0, MOST_LISTED).map((item) => (
              <li>{item}</li>
            ))}
            {count > Math.min(items.length, MOST_LISTED) && <li>{t('The rest are in the text below.')}</li>}
          </ul>
        </div>
      ))}
    </section>
  );
}
