// Hugo has no posts, only pages in sections. This tells which sections were the blog.
import { quote } from '../../../../base/text.ts';
import { textsOf } from '../../front-matter.ts';
import { BLOG_FOLDER } from '../files.ts';
import { setting } from '../settings.ts';
import { type Place, topSectionOf } from './content.ts';

const NAME_OF_PAGES =
  /^(about(-?(me|us))?|profile|contact|privacy(-?policy)?|terms|search|archives?|404|pages?|docs?|documentation|documents|authors?|members|team|projects?|portfolio|tags|categories)$/i;

export interface Traits {
  place: Place;
  /** The `type` in its front matter. */
  type: string;
  hasDate: boolean;
  hasTopics: boolean;
}

/** A post, a page, or what may be either and so becomes a draft. */
export type Verdict = { is: 'post' } | { is: 'page' | 'unsure'; reason: string };

const POST: Verdict = { is: 'post' };

const sectionOf = ({ place }: Traits): string => topSectionOf(place);

function mainSectionsOf({ place }: Traits): string[] {
  const { settings } = place.language;
  const names = setting(settings, 'mainsections') ?? setting(settings, 'params', 'mainsections');
  return textsOf(names).map((name) => name.toLowerCase());
}

const isInMainSection = (page: Traits): boolean =>
  mainSectionsOf(page).some((name) => name === sectionOf(page) || name === page.type);

function isNamedAsPost(page: Traits): boolean {
  const isInInnerBlog = page.hasDate && /\/(blog|posts?)\//.test(page.place.path);
  return (
    isInMainSection(page) || BLOG_FOLDER.test(sectionOf(page)) || /^(post|blog)s?$/.test(page.type) || isInInnerBlog
  );
}

const isNamedAsPage = (page: Traits): boolean => NAME_OF_PAGES.test(sectionOf(page) || page.place.name);

export function judgeSections(pages: Traits[]): (page: Traits) => Verdict {
  const built = pages.filter(({ place }) => !place.whyHidden);
  const hasMainSections = built.some(isInMainSection);
  const hasNamedBlog = built.some(isNamedAsPost);
  const counts = new Map<string, { all: number; dated: number; withTopics: number }>();
  for (const page of pages.filter((one) => !isNamedAsPage(one))) {
    const { all = 0, dated = 0, withTopics = 0 } = counts.get(sectionOf(page)) ?? {};
    counts.set(sectionOf(page), {
      all: all + 1,
      dated: dated + Number(page.hasDate),
      withTopics: withTopics + Number(page.hasTopics),
    });
  }
  // Hugo's own rule for a site that names no main sections.
  const largest = [...counts].sort((one, other) => other[1].all - one[1].all)[0]?.[0];

  return (page) => {
    if (isNamedAsPost(page)) return POST;
    const section = sectionOf(page);
    const where = section ? `in the section ${quote(section)}` : 'outside every section';
    const asPage: Verdict = { is: 'page', reason: `It is a page ${where}, not a post.` };
    const unsure: Verdict = { is: 'unsure', reason: `it is ${where}, and may be a page rather than a post` };
    const count = counts.get(section);
    if (!count || isNamedAsPage(page)) return asPage;
    const isLargest = section === largest && !hasNamedBlog;
    // Outside the sections, each page stands for itself.
    if (!section && isLargest) return page.hasDate ? POST : unsure;
    if (!section) return page.hasDate && page.hasTopics ? unsure : asPage;
    const isDated = count.dated * 2 > count.all;
    const hasTopics = count.withTopics * 2 > count.all;
    if (!isDated) return isLargest ? unsure : asPage;
    if (hasMainSections) return hasTopics ? unsure : asPage;
    return hasTopics || !hasNamedBlog ? POST : unsure;
  };
}
