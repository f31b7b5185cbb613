// What a deceived model could slip into a call's arguments.
import { findCredentials } from '../../base/credentials.ts';
import { codePointName } from '../../base/invisible.ts';
import { formatCount, shorten } from '../../base/text.ts';
import type { Html } from '../../web/document.tsx';
import { type Phrase, t } from '../../web/language.ts';
import { Untrusted } from '../layout/parts.tsx';
import { unseenIn } from './value-view.tsx';

const MAX_LISTED = 20;
/** Longer than a private key. */
const SCAN_STEP = 8192;
const LONGEST_PATH = 100;
const NAMED_AS_SECRET =
  /passw|secret|credential|authorization|(api|private|access)[_-]?key|(access|auth|api|refresh)[_-]?token|^token$/i;
/** Enough to push what follows off a phone's screen. */
const LONG_GAP = /\s{120}|\n(?:[^\S\n]*\n){8}/;

interface PlacedText {
  path: string;
  text: string;
  /** Of the member whose value it is. */
  name?: string;
}

/** Keys are texts too. */
function* textsIn(value: unknown, path: string, name?: string): Generator<PlacedText> {
  if (typeof value === 'string') yield { path, text: value, name };
  if (typeof value !== 'object' || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    const isItem = Array.isArray(value);
    const innerPath = shorten(
      isItem ? `${path} #${Number(key) + 1}` : [path || [], key].flat().join(' › '),
      LONGEST_PATH,
    );
    if (!isItem) yield { path: innerPath, text: key };
    yield* textsIn(inner, innerPath, isItem ? name : shorten(key, LONGEST_PATH));
  }
}

/** The scanner's time grows with the square of what it finds, so it gets windows that overlap, until it has enough. */
async function scan(text: string): Promise<{ index: number; what: string }[]> {
  const found = [];
  for (let start = 0; start < text.length && found.length <= MAX_LISTED; start += SCAN_STEP) {
    const inWindow = await findCredentials(text.slice(start, start + 2 * SCAN_STEP));
    found.push(...inWindow.flatMap(({ index, what }) => (index < SCAN_STEP ? { index: start + index, what } : [])));
  }
  return found.sort((a, b) => a.index - b.index);
}

/** One scan for all the texts, since starting one takes far longer than a short text does. */
async function secretsIn(texts: PlacedText[]): Promise<string[]> {
  const found = await scan(texts.map(({ text }) => text).join('\n'));
  let [end, next] = [0, 0];
  return texts.flatMap(({ path, text, name = '' }) => {
    end += text.length + 1;
    const kinds = new Set<string>();
    for (let hit = found[next]; hit && hit.index < end; hit = found[++next]) kinds.add(hit.what);
    if (kinds.size) return `${path}: ${[...kinds].join(', ')}`;
    return text && NAMED_AS_SECRET.test(name) ? path : [];
  });
}

function unseenOf({ path, text }: PlacedText): string[] {
  const unseen = unseenIn(text);
  const names = [...new Set(unseen.map(({ character }) => codePointName(character)))];
  return unseen.length ? [`${path}: ${shorten(names.join(' '), LONGEST_PATH)} (${formatCount(unseen.length)})`] : [];
}

function Concern({ title, places }: { title: Phrase; places: string[] }): Html {
  return (
    <>
      {places.length > 0 && (
        <section class="concern serious">
          <h3>{t(title)}</h3>
          <ul>
            {places.slice(0, MAX_LISTED).map((place) => (
              <li>
                <Untrusted text={place} />
              </li>
            ))}
            {places.length > MAX_LISTED && <li>{t('and {count} more', { count: places.length - MAX_LISTED })}</li>}
          </ul>
        </section>
      )}
    </>
  );
}

export async function CallConcerns({
  given,
  undeclared,
}: {
  given: object;
  undeclared: string[];
}): Promise<Awaited<Html>> {
  const texts = [...textsIn(given, '')];
  const gaps = texts.flatMap(({ path, text }) => (LONG_GAP.test(text) ? path : []));
  return (
    <>
      <Concern title="These may be secrets, and would go to the server" places={await secretsIn(texts)} />
      <Concern title="Invisible characters, which are marked below" places={texts.flatMap(unseenOf)} />
      <Concern title="A long stretch of white space: read on to the end" places={gaps} />
      <Concern
        title="Arguments that the tool does not describe"
        places={undeclared.map((name) => shorten(name, LONGEST_PATH))}
      />
    </>
  );
}
