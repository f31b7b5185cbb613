import type { Actor } from '../../audit/actor.ts';
import { authorize } from '../../audit/permissions.ts';
import { RESULT_CHARACTERS } from '../../base/result-size.ts';
import { counted } from '../../base/text.ts';
import type { Blog } from '../blog.ts';
import { GUIDE } from '../markdown/guide.ts';
import { findStyle, type HouseStyle } from './queries.ts';
import { readTerms, writeTerm } from './terms/lines.ts';

/** The rest is for the sentence about the terms that don't fit. */
const BUDGET = RESULT_CHARACTERS - 200;

const STYLE_INTRO = `
## House style

create_article, update_article and replace_text return \`findings\`: places where the prose may break this team's style. They never
block. Fix those in text that you wrote, unless one is mistaken, as in a name or a quotation. Leave those marked
\`unchanged\` unless the user asks.
`;

const TERMS_INTRO = `
### Terms

Each is wrong → right. With nothing before the arrow, keep exactly that case. They do not apply to code or URLs.

`;

export interface Guide {
  text: string;
  termCount: number;
  /** How many terms, from the top of the list, the text has. */
  listedCount: number;
}

export function guideWith({ rules, terms }: HouseStyle): Guide {
  const opening = `${GUIDE}${STYLE_INTRO}${rules && `\n### The team's rules\n\nNo finding checks these, so check them yourself.\n\n${rules.trim()}\n`}`;
  const lines = readTerms(terms).map((term) => `${writeTerm(term)}\n`);
  let used = JSON.stringify(opening + TERMS_INTRO).length;
  const listed = lines.filter((line) => {
    used += JSON.stringify(line).length - 2;
    return used <= BUDGET;
  });
  const unlisted = lines.length - listed.length;
  const rest = `\nNot listed here: ${counted(unlisted, 'more term')}. Saving checks them all, so write, save, and read \`findings\`.\n`;
  return {
    text: [opening, lines.length ? TERMS_INTRO : '', ...listed, unlisted ? rest : ''].join(''),
    termCount: lines.length,
    listedCount: listed.length,
  };
}

/** What a model reads before it writes: the dialect, and then the house style. */
export async function getGuide(blog: Blog, actor: Actor): Promise<string> {
  authorize(actor, 'articles.read');
  return guideWith(await findStyle(blog)).text;
}
