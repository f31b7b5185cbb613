// What a page inherits from its sections and from the site's settings.
import { posix } from 'node:path';
import { orRefusal, Refusal } from '../../../../base/refusal.ts';
import type { Folder } from '../../folder.ts';
import { splitFrontMatter } from '../../front-matter.ts';
import { asSettings, listOf, merged, type Settings, setting, textSetting } from '../settings.ts';
import { booleanOf } from '../visibility.ts';
import { ancestorsOf, keyOf, type Place } from './content.ts';
import { admitsLanguage, languageGlobs, matchesAsHugo } from './mounts.ts';

export interface Section {
  source: string;
  /** Its front matter, unless that cannot be read. */
  data?: Settings;
}

/** By `keyOf`: a section counts only in its own language. */
export type Sections = Map<string, Section>;

export async function readSections(folder: Folder, places: Place[]): Promise<Sections> {
  const sections: Sections = new Map();
  for (const { source, language, path } of places.filter(({ kind }) => kind === 'section')) {
    const file = await orRefusal(async () => splitFrontMatter(await folder.readText(source)));
    sections.set(keyOf(language, path), { source, data: file instanceof Refusal ? undefined : asSettings(file.data) });
  }
  return sections;
}

/** From the nearest outwards. */
const sectionsAbove = (sections: Sections, place: Place): Section[] =>
  ancestorsOf(place).flatMap((path) => sections.get(keyOf(place.language, path)) ?? []);

/** Whether a target of a cascade or a permalink picks this page. One that names nothing picks all. */
export function isTarget(target: unknown, { path, source, language }: Place): boolean {
  const globOf = (key: string): string => textSetting(target, key).toLowerCase() || '**';
  // Older versions of Hugo matched the path with its extension.
  const paths = [path, path + posix.extname(source)];
  return (
    paths.some((one) => matchesAsHugo(globOf('path'), one)) &&
    matchesAsHugo(globOf('kind'), 'page') &&
    matchesAsHugo(globOf('environment'), 'production') &&
    admitsLanguage(languageGlobs(target), language)
  );
}

/** Older sites write `_build`, and the two must replace each other. */
function withBuildKey({ _build, ...data }: Settings): Settings {
  return _build ? { build: _build, ...data } : data;
}

/** The page's own values win, then those of the nearest section, and within one cascade those of the first entry. */
export function withCascade(sections: Sections, place: Place, own: Settings): Settings {
  const inherited = [...sectionsAbove(sections, place).map(({ data }) => data), place.language.settings]
    .flatMap((data) => listOf(setting(data, 'cascade')))
    .filter((entry) => isTarget(setting(entry, 'target') ?? setting(entry, '_target'), place))
    .map(({ target, _target, ...values }) => values);
  return [own, ...inherited].map(withBuildKey).reduce((stronger, weaker) => merged(weaker, stronger));
}

export function whySectionMayHide(sections: Sections, place: Place): string | undefined {
  for (const { source, data } of sectionsAbove(sections, place)) {
    if (!data) return `${source} cannot be read, and may hide it`;
    if (booleanOf(textSetting(data, 'draft')))
      return `${source} is a draft, which hides its pages in some versions of Hugo`;
  }
  return undefined;
}
