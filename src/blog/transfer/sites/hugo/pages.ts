import { posix } from 'node:path';
import { type Instant, now } from '../../../../base/time.ts';
import { parseDate } from '../../dates.ts';
import { textsOf, toMergedFields } from '../../front-matter.ts';
import { addressIn, formerAddresses, listedAliases } from '../addresses.ts';
import { datesOf, updatedOf } from '../metadata.ts';
import { knownZone, type Settings, setting, textSetting } from '../settings.ts';
import type { PostDetails } from '../site.ts';
import { whyHeldBack } from '../visibility.ts';
import { type Sections, whySectionMayHide, withCascade } from './cascade.ts';
import type { Language } from './config.ts';
import type { Place } from './content.ts';
import { findDate } from './dates.ts';
import { FOR_SOME_READERS, isRestricted } from './mounts.ts';
import { addressesOf, aliasAddresses, type Home } from './permalinks.ts';

export interface Hugo {
  sections: Sections;
  homeOf(language: Language): Home;
  /** The blog's own, for a site that names none. */
  timeZone: string;
}

export interface Page extends Omit<PostDetails, 'markup'> {
  address: string;
  /** The front matter with what the page inherits, and with its keys as written. */
  data: Settings;
}

function whyNotBuilt({ language }: Place, data: Settings, expiry: Instant | undefined): string | undefined {
  if (expiry && expiry <= now()) return 'it has expired';
  if (isRestricted(data)) return FOR_SOME_READERS;
  const outputs = textsOf(setting(data, 'outputs'));
  if (outputs.length && !outputs.some((format) => /^html$/i.test(format))) return 'its outputs leave out HTML';
  const isOff = textsOf(setting(language.settings, 'disablekinds')).some((kind) => /^page$/i.test(kind));
  return isOff ? "the site's disableKinds turns its pages off" : undefined;
}

export function describePage(hugo: Hugo, place: Place, own: Settings): Page {
  const data = withCascade(hugo.sections, place, own);
  const fields = toMergedFields(data);
  const timeZone = knownZone(textSetting(place.language.settings, 'timezone')) ?? hugo.timeZone;
  const [published, dated, modified, expiry] = (['publishdate', 'date', 'lastmod', 'expirydate'] as const)
    .map((kind) => findDate(kind, place, data))
    .map((found) => found && parseDate(found.written, timeZone));
  const home = hugo.homeOf(place.language);
  const [address, olderAddress] = addressesOf(home, hugo.sections, place, data);
  return {
    data,
    fields,
    name: findDate('date', place, data)?.slug || place.name,
    date: published ?? dated ?? datesOf(fields, posix.join(place.folder, `${place.name}.md`), timeZone).date,
    updated: modified ?? updatedOf(fields, timeZone),
    whyDraft:
      place.whyHidden ??
      whyHeldBack(place.path, fields, { timeZone, isPublicByDefault: true }) ??
      whyNotBuilt(place, data, expiry) ??
      whySectionMayHide(hugo.sections, place),
    address,
    aliases: [
      olderAddress,
      ...listedAliases(fields).flatMap((alias) => aliasAddresses(home, address, alias)),
      ...formerAddresses(fields).map((former) => addressIn(home.root, former)),
    ].filter((alias) => `${alias}/` !== address),
  };
}
