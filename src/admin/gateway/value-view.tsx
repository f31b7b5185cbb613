// A JSON value for a person to approve: whole, with its types, and with nothing that can't be seen.
import type { Child } from 'hono/jsx';
import { codePointName, findInvisibles } from '../../base/invisible.ts';
import { formatCount } from '../../base/text.ts';
import type { Html } from '../../web/document.tsx';
import { languageOf, t } from '../../web/language.ts';

/** A page would show these as a space or a line break, or not at all: odd spaces, a lone CR, half a character. */
const ALSO_UNSEEN = /(?![ \u3000])\p{Zs}|\u2800|\r(?!\n)|\p{Cs}/gu;
/** From here on, the label says how long a text is. */
const LONG_TEXT = 200;

export function unseenIn(text: string): { character: string; index: number }[] {
  const others = Array.from(text.matchAll(ALSO_UNSEEN), ({ 0: character, index }) => ({ character, index }));
  return [...findInvisibles(text), ...others].sort((a, b) => a.index - b.index);
}

/** Each run of such characters is one mark, which no text can imitate. */
function MarkedText({ text }: { text: string }): Html {
  const runs: { start: number; end: number }[] = [];
  for (const { character, index } of unseenIn(text)) {
    const last = runs.at(-1);
    if (last?.end === index) last.end += character.length;
    else runs.push({ start: index, end: index + character.length });
  }
  const parts = runs.flatMap(({ start, end }, place) => [
    text.slice(runs[place - 1]?.end ?? 0, start),
    <mark>{Array.from(text.slice(start, end), (character) => `<${codePointName(character)}>`).join('')}</mark>,
  ]);
  return (
    <bdi dir="ltr" lang={languageOf(text)}>
      {parts}
      {text.slice(runs.at(-1)?.end ?? 0)}
    </bdi>
  );
}

function labelOfText(text: string): string {
  if (!text) return t('empty text');
  const lines = text.split('\n').length;
  const facts = [
    t('text'),
    lines > 1 && t('{count} lines', { count: formatCount(lines) }),
    text.length >= LONG_TEXT && t('{count} characters', { count: formatCount([...text].length) }),
    text.includes('\r\n') && 'CRLF',
    text.trim() !== text && t('white space at its start or end'),
  ];
  return facts.filter(Boolean).join(' · ');
}

function Scalar({ label, children }: { label: string; children: Child }): Html {
  return (
    <div class="scalar">
      <code>{children}</code> <small>{label}</small>
    </div>
  );
}

export function Members({ entries, noteOf }: { entries: [string, unknown][]; noteOf?: (name: string) => Child }): Html {
  return (
    <dl class="members">
      {entries.map(([name, value]) => (
        <>
          <dt>
            <code class="member-name">{name ? <MarkedText text={name} /> : '""'}</code> {noteOf?.(name)}
          </dt>
          <dd>
            <Value value={value} />
          </dd>
        </>
      ))}
    </dl>
  );
}

export function Value({ value }: { value: unknown }): Html {
  if (typeof value === 'string')
    return (
      <Scalar label={labelOfText(value)}>
        <MarkedText text={value} />
      </Scalar>
    );
  if (typeof value === 'number') return <Scalar label={t('number')}>{JSON.stringify(value)}</Scalar>;
  if (typeof value === 'boolean') return <Scalar label={t('true or false')}>{String(value)}</Scalar>;
  if (value === null || typeof value !== 'object') return <Scalar label={t('no value')}>null</Scalar>;
  const entries = Object.entries(value);
  if (!Array.isArray(value))
    return entries.length ? <Members entries={entries} /> : <Scalar label={t('empty object')}>{'{}'}</Scalar>;
  if (!value.length) return <Scalar label={t('empty list')}>[]</Scalar>;
  return (
    <>
      <small>{t('list of {count}', { count: formatCount(value.length) })}</small>
      <ol class="items">
        {value.map((item) => (
          <li>
            <Value value={item} />
          </li>
        ))}
      </ol>
    </>
  );
}
