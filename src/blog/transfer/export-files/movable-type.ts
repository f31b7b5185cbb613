// Movable Type's export, which is also Hatena Blog's.
import { basename } from 'node:path';
import { counted, quote } from '../../../base/text.ts';
import type { Instant } from '../../../base/time.ts';
import type { Markup, SiteGenerator } from '../../conversion/markup.ts';
import { parseDate } from '../dates.ts';
import type { OldBlog, Post, ReadOptions } from '../old-blog.ts';
import { addClues, addressesOfBlog, type Clues } from './hatena-address.ts';
import { type Entry, readEntries } from './movable-type-entries.ts';
import { plainText, postOrFailure, refusal, tooLarge } from './text.ts';

interface Site {
  generator: SiteGenerator;
  timeZone: string;
  /** Each ends in `/`. The first is where it was last. */
  roots: string[];
}

const DATE = /^(?<month>\d\d?)\/(?<day>\d\d?)\/(?<year>\d{4})/;
const TAG = /"([^"]+)"|[^,]+/g;
/** What Hatena names when a post has no picture. */
const DEFAULT_IMAGE = /^https?:\/\/cdn\.blog\.st-hatena\.com\/images\/theme\//;

const field = ({ fields }: Entry, key: string): string => fields.get(key)?.[0] ?? '';

function bodyOf({ sections }: Entry): string {
  return [sections.get('BODY'), sections.get('EXTENDED BODY')].filter((text) => text?.trim()).join('\n\n');
}

function isFromHatena(entry: Entry): boolean {
  const isFromMovableType = entry.fields.has('ALLOW PINGS') || /[AP]M$/i.test(field(entry, 'DATE'));
  return !isFromMovableType && entry.fields.has('BASENAME') && field(entry, 'CONVERT BREAKS') === '0';
}

function dateOf(entry: Entry, timeZone: string): Instant | undefined {
  const written = field(entry, 'DATE');
  return written ? parseDate(written.replace(DATE, '$<year>-$<month>-$<day>'), timeZone) : undefined;
}

function whyDraft(entry: Entry): string | undefined {
  const status = field(entry, 'STATUS');
  if (/^publish$/i.test(status) || (/^future$/i.test(status) && field(entry, 'DATE'))) return undefined;
  return status ? `its status was ${quote(status)}` : 'the export gives it no status';
}

function topicsOf(entry: Entry): string[] {
  const tags = [...field(entry, 'TAGS').matchAll(TAG)].map(([plain, quoted]) => (quoted ?? plain).trim());
  const categories = ['PRIMARY CATEGORY', 'CATEGORY'].flatMap((key) => entry.fields.get(key) ?? []);
  // Movable Type shows no tag that starts with @.
  return [...new Set([...categories, ...tags.filter((tag) => !tag.startsWith('@'))].map(plainText))].filter(Boolean);
}

function markupOf(entry: Entry, generator: SiteGenerator): Markup {
  const format = field(entry, 'CONVERT BREAKS').toLowerCase();
  if (/markdown|commonmark/.test(format)) return { generator, language: 'markdown', breaksLines: false };
  return { generator, language: 'html', breaksLines: !['0', 'richtext', 'block_editor'].includes(format) };
}

/** From the blog's front page. Movable Type's default changed from underscores to hyphens in version 4. */
function pathsOf(entry: Entry, generator: SiteGenerator): string[] {
  const name = field(entry, 'BASENAME').replace(/[?#\s]/g, encodeURIComponent);
  if (!name) return [];
  if (generator === 'Hatena Blog') return [`entry/${name}`];
  const { year, month = '' } = DATE.exec(field(entry, 'DATE'))?.groups ?? {};
  const names = new Set(year ? [name.replaceAll('_', '-'), name] : []);
  return [...names].map((each) => `${year}/${month.padStart(2, '0')}/${each}.html`);
}

function endsInCode(entry: Entry): boolean {
  const body = bodyOf(entry).toLowerCase();
  return body.lastIndexOf('<pre') > body.lastIndexOf('</pre>');
}

function postOf(entry: Entry, source: string, { generator, timeZone, roots }: Site): Post {
  const [author, name, image] = [field(entry, 'AUTHOR'), field(entry, 'BASENAME'), field(entry, 'IMAGE')];
  const [address, ...aliases] = roots.flatMap((root) => pathsOf(entry, generator).map((path) => root + path));
  const title = field(entry, 'TITLE');
  const warnings: string[] = [];
  if (endsInCode(entry))
    warnings.push('It ends inside a <pre>. If its code quotes an export file, the rest is missing.');
  if (/textile/i.test(field(entry, 'CONVERT BREAKS')))
    warnings.push('It is written in Textile, which is not converted.');
  return {
    source,
    // Not with the blog's address, which depends on what the file is called.
    key: `${generator} ${name || `${field(entry, 'DATE')} ${field(entry, 'TITLE')}`}`,
    // Hatena's titles are text, and Movable Type's are HTML.
    title: (generator === 'Hatena Blog' ? title : plainText(title)) || 'Untitled',
    slug: name.replaceAll('/', '-'),
    summary: plainText(entry.sections.get('EXCERPT') ?? ''),
    topics: topicsOf(entry),
    cover: image && !DEFAULT_IMAGE.test(image) ? image : undefined,
    author: author || undefined,
    body: bodyOf(entry),
    linesBeforeBody: 0,
    markup: markupOf(entry, generator),
    date: dateOf(entry, timeZone),
    whyDraft: whyDraft(entry),
    address,
    aliases,
    warnings,
  };
}

export async function openMovableType(path: string, { timeZone, from }: ReadOptions): Promise<OldBlog> {
  const clues: Clues = { names: new Set(), links: [] };
  let isHatena: boolean | undefined;
  let comments = 0;
  for await (const entry of readEntries(path)) {
    isHatena ??= isFromHatena(entry);
    comments += entry.comments;
    addClues(clues, field(entry, 'BASENAME'), bodyOf(entry));
  }
  if (isHatena === undefined) throw refusal(path, 'holds no articles.');

  const roots = [...new Set([...(from ? [from] : []), ...(isHatena ? addressesOfBlog(path, clues) : [])])];
  const [url] = roots;
  const generator = isHatena ? 'Hatena Blog' : 'Movable Type';
  const site: Site = { generator, timeZone: isHatena ? 'Asia/Tokyo' : timeZone, roots: url ? roots : ['/'] };
  const feeds = isHatena ? ['feed', 'rss'] : ['atom.xml', 'index.xml', 'rss.xml', 'index.rdf'];
  const notes: string[] = [];
  if (comments) notes.push(`Left out: ${counted(comments, 'comment')} from readers.`);
  if (!isHatena)
    notes.push("The export names no addresses. Movable Type's default, YEAR/MONTH/BASENAME.html, is assumed.");

  return {
    generator,
    url,
    feeds: feeds.map((feed) => (url ? new URL(url).pathname : '/') + feed),
    notes,
    staticFolders: [],
    async *entries() {
      let number = 0;
      let mayBeQuoted = false;
      for await (const entry of readEntries(path)) {
        number++;
        const source = `${basename(path)}#${field(entry, 'BASENAME') || number}`;
        const doubt = mayBeQuoted && { whyDraft: 'it may be only a sample in the code of the post before it' };
        yield entry.isTooLarge
          ? tooLarge(source)
          : postOrFailure(source, () => ({ ...postOf(entry, source, site), ...doubt }));
        mayBeQuoted = !entry.isTooLarge && endsInCode(entry);
      }
    },
  };
}
