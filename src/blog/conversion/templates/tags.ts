import { posix } from 'node:path';
import { type Replacement, replaceElements, type WrittenElement } from '../elements.ts';
import { unindentShortcode } from '../indentation.ts';
import { proseOf } from '../literals.ts';
import { withoutBlankEdges } from '../margins.ts';
import type { Loss, Markup } from '../markup.ts';
import { argumentsOf } from './arguments.ts';
import { fillTemplate, showsContent } from './hugo-templates.ts';
import { type Call, isUrl, meaningOf } from './known-tags.ts';

/** `\"` may be an escape or end a string. If it could also start one, a tag without an end would take exponential time. */
const ATTRIBUTES = String.raw`(?<attributes>(?:(?<!\\)"(?:\\"|[^"]){0,5000}"|[^"]){0,2000}?)`;

const TAG_SYNTAX = {
  shortcode: new RegExp(
    String.raw`\{\{[<%]\s*(?<closes>/\s*)?(?<name>\w[\w./-]*)(?![\w./-])${ATTRIBUTES}(?<isEmpty>/)?[>%]\}\}`,
    'gd',
  ),
  liquid: new RegExp(String.raw`\{%-?\s*(?<closes>end)?(?<name>\w+)\b${ATTRIBUTES}-?%\}`, 'gd'),
  component: new RegExp(
    String.raw`(?<!\\)<(?<closes>/)?(?<name>[A-Z][\w.]*)(?=[\s/>])${ATTRIBUTES}(?<isEmpty>/)?>`,
    'gd',
  ),
};

/** Themes and plugins have tags of these names for what readers are not to see. */
const HIDING =
  /comment|private|secret|(^|[^a-z])(hid(e|den)|internal|draft|todo|encrypt|password|protect|members?only|members?\b)|^(ignore|head)$/;
/** Liquid's own, which are still here only if it could not be run. */
const CONDITION = /^(if|unless|case|capture)$/;
const MAX_DEPTH = 20;

interface Context {
  syntax: keyof typeof TAG_SYNTAX;
  markup: Markup;
  losses: Loss[];
  depth: number;
}

/** A theme's includes are not in the site's folder, so one counts as a tag of its file's name. */
function nameAndArguments({ name, attributes }: WrittenElement): [string, string] {
  const [, file, others = ''] = (/^include(_cached)?$/.test(name) && /^\s*(\S+)(.*)$/s.exec(attributes)) || [];
  return file ? [posix.parse(file).name.toLowerCase(), others] : [name, attributes];
}

function unknownTag({ opening, content }: WrittenElement, call: Call, losses: Loss[]): Replacement {
  const url = call.get.all.find(isUrl);
  const outcome = call.content
    ? 'is not known here, so only the text inside it was kept.'
    : `is not known here, and ${url ? 'became a link' : 'was left out'}.`;
  losses.push({ sample: opening, outcome });
  return content?.includes('\n') ? { block: call.content } : { inline: call.content || (url ? `<${url}>` : '') };
}

function convertTag(element: WrittenElement, context: Context): Replacement | undefined {
  const { syntax, markup, losses, depth } = context;
  const [name, attributes] = nameAndArguments(element);
  // `List<T>` and `<Esc>` are text, even where MDX was the rule.
  const isComponent = element.content !== undefined || element.opening.endsWith('/>');
  if (syntax === 'component' && !isComponent) return undefined;
  if (element.isStray) return { inline: '' };

  const template = Object.entries((syntax === 'shortcode' && markup.templates) || {}).find(
    ([own]) => own.toLowerCase() === name,
  )?.[1];
  const mayHide = HIDING.test(name) || CONDITION.test(name) || (template !== undefined && !showsContent(template));
  if (mayHide && element.content !== undefined) {
    if (name !== 'comment')
      losses.push({ sample: element.opening, outcome: 'may hide its text, so that was left out.' });
    return { inline: '' };
  }

  const inner = withoutBlankEdges(unindentShortcode(element.content ?? '', markup));
  const content = convertTags(inner, syntax, markup, losses, depth + 1);
  const call = { name, get: argumentsOf(attributes), content, markup };
  const known = meaningOf(call);
  if (known) return known;
  const filled = template === undefined ? undefined : fillTemplate(template, call);
  if (filled === undefined) return unknownTag(element, call, losses);
  return filled.includes('\n') ? { block: filled } : { inline: filled };
}

/** Turns the tags of one syntax into Markdown, or into HTML, which is converted later. */
export function convertTags(
  text: string,
  syntax: Context['syntax'],
  markup: Markup,
  losses: Loss[],
  depth = 0,
): string {
  if (depth > MAX_DEPTH || text.search(TAG_SYNTAX[syntax]) < 0) return text;
  return replaceElements(text, proseOf(text, markup), TAG_SYNTAX[syntax], (element) =>
    convertTag(element, { syntax, markup, losses, depth }),
  );
}
