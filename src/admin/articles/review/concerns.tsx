import type { Child } from 'hono/jsx';
import { shorten } from '../../../base/text.ts';
import type { Link, UnshownText } from '../../../blog/markdown/locating/unshown.ts';
import type { Concerns } from '../../../blog/review/concerns.ts';
import type { TextLocation } from '../../../blog/review/hidden-text.ts';
import type { Html } from '../../../web/document.tsx';
import { type Phrase, t } from '../../../web/language.ts';
import { Untrusted } from '../../layout/parts.tsx';
import { WholePreview } from '../links/preview-changes.tsx';
import { FIELD_LABELS } from './changes.tsx';

/** Past this, the rest come as one text, since each element costs the server time. */
const MAX_SEPARATE_ITEMS = 200;

const UNSHOWN_TITLES: Record<UnshownText['kind'], Phrase> = {
  line: 'Public, but not on the page: link definitions and unused footnotes',
  row: 'Public, but not on the page: table rows with too many cells',
  title: 'Public, but not on the page: titles of links and images',
  alt: 'Public, but not on the page: descriptions of images',
  label: 'Public, but not on the page: labels and addresses',
  fence: 'Public, but not on the page: the first lines of code blocks',
  diagram: 'Public, whatever the picture shows: the source of diagrams',
  formula: 'Public, whatever the page shows: formulas that can hide text',
};

interface Group {
  title: Phrase;
  count: number;
  items: Child[];
  look?: 'serious' | 'thumbnails' | 'sources' | 'link-previews';
}

/** Nothing is left out, or harmless items could push another off the list. */
function group<Item>(title: Phrase, all: Item[], toText: (item: Item) => string, view?: (item: Item) => Child): Group {
  const items = all.slice(0, MAX_SEPARATE_ITEMS).map(view ?? ((item) => <Untrusted text={toText(item)} />));
  const rest = all.slice(MAX_SEPARATE_ITEMS).map(toText).join('\n');
  return { title, count: all.length, items: rest ? [...items, <Untrusted text={rest} />] : items };
}

function locations(title: Phrase, found: TextLocation[], count = found.length): Group {
  const items = found.map(({ field, line, what }) => {
    const label = t(field === 'link_previews' ? 'Link previews' : FIELD_LABELS[field]);
    return field === 'body' ? `${what}: ${label} ${t('line {line}', { line })}` : `${what}: ${label}`;
  });
  const more = count > items.length ? [t('The rest are in the text below.')] : [];
  return { title, count, items: [...items, ...more], look: 'serious' };
}

/** As text and not as a link, so that a slip of the finger opens nothing. */
function Address({ host, note, text }: { host?: string; note?: Child; text: string }): Html {
  return (
    <>
      {host && <strong>{host}</strong>} {note}{' '}
      <code>
        <Untrusted text={text} />
      </code>
    </>
  );
}

function links(title: Phrase, all: (Link & { host?: string })[]): Group {
  return group(
    title,
    all,
    ({ address }) => address,
    ({ host, label, address }) => (
      <Address
        host={host}
        text={address}
        note={label && label !== address ? <Untrusted text={`“${shorten(label, 60)}”`} /> : undefined}
      />
    ),
  );
}

/** One of each host first, where it is easiest to read. */
function hostsFirst<Item extends { host: string }>(items: Item[]): Item[] {
  return [...new Set([...new Map(items.map((item) => [item.host, item])).values(), ...items])];
}

function thumbnails(title: Phrase, paths: string[]): Group {
  const items = paths.map((path) => (
    <a href={path}>
      <img src={path} alt={t('Open the image')} loading="lazy" />
    </a>
  ));
  return { title, count: paths.length, items, look: 'thumbnails' };
}

function groupsOf(concerns: Concerns): Group[] {
  const unshown = Object.entries(UNSHOWN_TITLES).map(([wanted, title]): Group => {
    const texts = concerns.unshown.flatMap(({ kind, text }) => (kind === wanted ? text : []));
    return { ...group(title, texts, String), look: 'sources' };
  });
  return [
    locations('Looks like a credential', concerns.credentials),
    locations('Invisible characters', concerns.invisibles, concerns.invisibleCount),
    links('New links to other sites', hostsFirst(concerns.newLinks)),
    links('New links within the blog', concerns.newInternalLinks),
    {
      title: 'New or changed link previews',
      count: concerns.newPreviews.length,
      items: concerns.newPreviews.map((preview) => <WholePreview preview={preview} />),
      look: 'link-previews',
    },
    group('Link cards that lose their preview', concerns.lostPreviews, String, (url) => <Address text={url} />),
    group(
      'Images on other hosts',
      hostsFirst(concerns.remoteImages),
      ({ url }) => url,
      ({ host, url, isAllowed }) => (
        <Address
          host={host}
          text={url}
          note={t(isAllowed ? '(readers will load it)' : '(not allowed: shows as text)')}
        />
      ),
    ),
    thumbnails('Images that become public', concerns.newlyPublic),
    thumbnails('Images that are new here, and public in another article', concerns.reused),
    ...unshown,
    { ...group('Private notes, which readers do not get', concerns.comments, String), look: 'sources' },
  ];
}

export function hasConcerns(concerns: Concerns): boolean {
  return groupsOf(concerns).some(({ count }) => count > 0);
}

export function ConcernsView({ concerns }: { concerns: Concerns }): Html {
  const found = groupsOf(concerns).filter(({ count }) => count > 0);
  const { alreadyPublic } = concerns;
  return (
    <section class="concerns">
      <h2>{t('Worth a look')}</h2>
      {!found.length && (
        <p class="quiet">
          {t(
            'No new links or images, and no hidden text, private notes, invisible characters or credentials were found.',
          )}
        </p>
      )}
      {found.map(({ title, count, items, look = '' }) => (
        <div class={`concern ${look}`}>
          <h3>
            {t(title)} <span class="badge">{count}</span>
          </h3>
          <ul>
            {items.map((item) => (
              <li>{item}</li>
            ))}
          </ul>
        </div>
      ))}
      {alreadyPublic.length > 0 && (
        <details class="concern sources">
          <summary>
            {t('Addresses and hidden text that are live already')} <span class="badge">{alreadyPublic.length}</span>
          </summary>
          <p>
            <Untrusted text={alreadyPublic.join('\n')} />
          </p>
        </details>
      )}
    </section>
  );
}
