// What a worker thread runs: everything whose time depends on a body.

import { compareTexts } from '../../base/difference.ts';
import type { Message } from '../../base/message.ts';
import { Refusal, type RefusalKind } from '../../base/refusal.ts';
import { fold } from '../../base/text.ts';
import { pack } from '../../db/formats/packed.ts';
import type { Content } from '../articles/queries/revisions.ts';
import { carryFix } from '../articles/text/carry-fix.ts';
import { mergeContent } from '../articles/text/merge.ts';
import { convertBody } from '../conversion/convert.ts';
import { findLines } from '../conversion/lines.ts';
import { findHeading } from '../conversion/markdown/anchors.ts';
import type { Markup } from '../conversion/markup.ts';
import { readPageHead } from '../links/page-head.ts';
import { outlineOf } from '../markdown/locating/outline.ts';
import { findPlaces } from '../markdown/locating/places.ts';
import { findRemoteImages } from '../markdown/locating/remote-images.ts';
import { factsOf, renderMarkdown } from '../markdown/render.ts';
import type { PackedRendering } from '../rendering/queries.ts';
import { compareWording } from '../review/batches/jobs.ts';
import { followLines } from '../review/comments/following.ts';
import { bodyLinesOf, findSelection } from '../review/comments/lines.ts';
import { findHidden, findNewlyHidden } from '../review/hidden-text.ts';
import { gramsOf } from '../search/grams.ts';
import { STYLE_JOBS } from './style-jobs.ts';
import { TEXT_JOBS } from './text-jobs.ts';

// KaTeX prints to the console, and with \message even a formula's own words. Those must not reach the server's log.
Object.assign(console, { log() {}, warn() {}, error() {} });

const JOBS = {
  ...TEXT_JOBS,
  ...STYLE_JOBS,
  compareTexts,
  bodyLinesOf,
  findSelection,
  followLines,
  mergeContent,
  carryFix,
  outlineOf,
  findPlaces,
  findRemoteImages,
  readPageHead,
  findLines,
  findHeading,
  convert(body: string, markup: Markup) {
    const converted = convertBody(body, markup);
    return { ...converted, places: findPlaces(converted.text) };
  },
  findHidden,
  findNewlyHidden,
  compareWording,
  preview: (body: string, origins: string[]) => renderMarkdown(body, origins),
  examine({ title, slug, summary, topics, body }: Content, origins: string[]) {
    const folded = fold([title, slug, summary, ...topics, body].join('\n'));
    return { facts: factsOf(body, origins), folded: pack(folded), grams: gramsOf(folded) };
  },
  async render(
    { title, summary, topics, body }: Content,
    origins: string[],
    isColoured: boolean,
  ): Promise<PackedRendering> {
    const { text, sources, lead, ...output } = await renderMarkdown(body, origins, isColoured);
    const forSnippets = `${text}\n${summary}`;
    return {
      lead,
      folded_heading: fold([title, ...topics].join('\n')),
      folded: pack(fold([forSnippets, title, ...topics, ...sources].join('\n'))),
      text: pack(forSnippets),
      output: pack(JSON.stringify(output)),
    };
  },
};

export type Jobs = typeof JOBS;

export type Outcome = { result: unknown } | { refusal: Message; kind: RefusalKind };

export default async function run({ name, input }: { name: keyof Jobs; input: unknown[] }): Promise<Outcome> {
  try {
    return { result: await (JOBS[name] as (...input: unknown[]) => unknown)(...input) };
  } catch (error) {
    // An error loses its class between threads.
    if (error instanceof Refusal) return { refusal: error.reason, kind: error.kind };
    throw error;
  }
}
