// Turns a body as another site had it into this blog's dialect. It can take seconds, so it belongs on a worker thread.
import { normalized } from '../markdown/parsing/parser.ts';
import { convertHtmlPost } from './html/post.ts';
import { headingsByElementId, nameHeadings, repairAnchors } from './markdown/anchors.ts';
import { convertAttributes, withoutKramdownComments, withoutTableOfContents } from './markdown/attributes.ts';
import { nestBoxes } from './markdown/boxes.ts';
import {
  convertDefinitions,
  convertDirectives,
  convertHeadlessTables,
  encodeSpaces,
  spaceHeadings,
} from './markdown/extensions.ts';
import { convertDelimiters, convertKramdownFormulas, escapeDollars, halveBackslashes } from './markdown/formulas.ts';
import { convertHtmlElements } from './markdown/html-elements.ts';
import { convertMdx, withoutJsxComments } from './markdown/mdx.ts';
import { convertAlerts, convertObsidian, withoutPercentComments } from './markdown/obsidian.ts';
import { joinWrappedLines } from './markdown/wrapped-lines.ts';
import type { Converted, Loss, Markup, SiteGenerator } from './markup.ts';
import { convertTemplates } from './templates/templates.ts';

type Step = (text: string, markup: Markup, losses: Loss[]) => string;

/** What each generator added to Markdown. A plain folder may come from any of them. */
const EXTENSIONS: Partial<Record<SiteGenerator, Step[]>> = {
  Qiita: [spaceHeadings],
  Jekyll: [
    withoutKramdownComments,
    withoutTableOfContents,
    encodeSpaces,
    convertAttributes,
    convertDefinitions,
    convertHeadlessTables,
    halveBackslashes,
    convertKramdownFormulas,
    convertDelimiters,
    spaceHeadings,
  ],
  Hugo: [
    withoutTableOfContents,
    convertAttributes,
    convertDefinitions,
    convertAlerts,
    halveBackslashes,
    convertDelimiters,
    spaceHeadings,
  ],
  Astro: [convertDirectives],
  Markdown: [
    withoutPercentComments,
    withoutKramdownComments,
    withoutTableOfContents,
    convertAttributes,
    convertObsidian,
    convertAlerts,
  ],
};

function convertMarkdown(body: string, markup: Markup, losses: Loss[]): string {
  const run = (text: string, steps: Step[]): string =>
    steps.reduce((result, step) => step(result, markup, losses), text);
  const withHtml = run(body, [
    withoutJsxComments,
    convertTemplates,
    ...(markup.language === 'mdx' ? [convertMdx] : []),
    ...(EXTENSIONS[markup.generator] ?? []),
    nameHeadings,
    nestBoxes,
    joinWrappedLines,
  ]);
  const hadFormulas = ['Zenn', 'Qiita'].includes(markup.generator);
  const text = run(withHtml, [convertHtmlElements, nestBoxes, ...(hadFormulas ? [] : [escapeDollars])]);
  return repairAnchors(text, markup, headingsByElementId(withHtml, markup));
}

/** A body that needs nothing comes back as it is, and any other keeps its kind of line end. */
export function convertBody(body: string, markup: Markup): Converted {
  const source = normalized(body);
  const losses: Loss[] = [];
  let text: string;
  if (markup.language === 'html') {
    const converted = convertHtmlPost(convertTemplates(source, markup, losses), markup);
    for (const loss of converted.losses) losses.push(loss);
    text = converted.text;
  } else text = convertMarkdown(source, markup, losses);
  if (text === source) return { text: body, losses };
  return { text: body.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text, losses };
}
