// A post of another program becomes two revisions: its text as it was, and that text in this blog's dialect.
import { OPERATOR } from '../../../audit/actor.ts';
import { inEnglish } from '../../../base/message.ts';
import { counted, oneLine, quote } from '../../../base/text.ts';
import { type Content, changeContent } from '../../articles/content.ts';
import type { Blog } from '../../blog.ts';
import type { SiteGenerator } from '../../conversion/markup.ts';
import { getOrigins } from '../../images/origins.ts';
import type { Version } from '../../imports/versions.ts';
import { classifyImage } from '../../markdown/images.ts';
import type { Place } from '../../markdown/locating/places.ts';
import { offload } from '../../worker/pool.ts';
import type { Post } from '../old-blog.ts';
import { type Finding, type Resolvers, relink } from './relink.ts';

const MAX_FINDINGS = 100;
/** On these, every mark of another generator was text on the old site too. */
const WITHOUT_TEMPLATES: SiteGenerator[] = ['Zenn', 'Qiita', 'Hatena Blog', 'Movable Type', 'WordPress'];
/** These were text on any site whose generator is known. */
const USUALLY_TEXT = /^(\{\{(?![<%])|!?\[\[|%%)/;

export async function versionOf(blog: Blog, content: Content): Promise<Version> {
  const examined = await offload('examine', content, await getOrigins(blog, OPERATOR));
  return { content, examined, link_previews: [], goesLive: false };
}

function leftovers({ markup }: Post, places: Place[]): Finding[] {
  const { generator, language } = markup;
  const wasText = (text: string): boolean =>
    WITHOUT_TEMPLATES.includes(generator) || (generator !== 'Markdown' && USUALLY_TEXT.test(text));
  const isMarkup = ({ kind, text }: Place): boolean =>
    kind === 'html' ? language !== 'html' : kind === 'template' && !wasText(text);
  return places.filter(isMarkup).map(({ text }) => ({ sample: text, text: `${quote(oneLine(text))} shows as text.` }));
}

/** In the order of the file's lines. */
async function describe({ body, markup, linesBeforeBody }: Post, all: Finding[]): Promise<string[]> {
  if (!all.length) return [];
  const findings = all.slice(0, MAX_FINDINGS);
  const samples = findings.map(({ sample }) => sample);
  const lines = await offload('findLines', body, markup, samples);
  const sentences = findings
    .map(({ text }, index) => ({ text, line: lines[index] ?? 0 }))
    .sort((one, other) => one.line - other.line)
    .map(({ text, line }) => `${line ? `Line ${line + linesBeforeBody}` : 'In the text'}: ${text}`);
  const others = all.length - findings.length;
  return [...new Set(sentences), ...(others ? [`And ${counted(others, 'more such place')}.`] : [])];
}

async function coverOf({ images }: Resolvers, post: Post, warnings: string[]): Promise<string | undefined> {
  if (!post.cover) return undefined;
  const { address = post.cover, problem } = await images.place(post, post.cover, '');
  if (problem) warnings.push(`The cover ${quote(post.cover)} ${problem}`);
  return classifyImage(address).kind === 'unusable' ? undefined : address;
}

export async function convertPost(
  blog: Blog,
  resolvers: Resolvers,
  post: Post,
  written: Content,
  warnings: string[],
): Promise<{ original: Version | undefined; converted: Version }> {
  const { text, losses, places } = await offload('convert', post.body, post.markup);
  const { body, findings } = await relink(resolvers, post, text, places);
  const lost = losses.map(({ sample, outcome }) => ({ sample, text: `${quote(oneLine(sample))} ${outcome}` }));
  warnings.push(...(await describe(post, [...lost, ...findings, ...leftovers(post, places)])));

  const cover_image = await coverOf(resolvers, post, warnings);
  const content = changeContent(written, { body, cover_image }, await getOrigins(blog, OPERATOR));
  const converted = await versionOf(blog, content);
  const isChanged = body !== post.body;
  const inFile = (line: string): string =>
    isChanged ? `${line} of the converted text` : `${Number(line) + post.linesBeforeBody}`;
  for (const warning of converted.examined.facts.warnings) {
    // Each such place has been named already.
    if (warning.key !== 'body.html') warnings.push(inEnglish(warning).replace(/(?<=" on line )\d+/g, inFile));
  }
  return { converted, original: isChanged ? await versionOf(blog, { ...content, body: post.body }) : undefined };
}
