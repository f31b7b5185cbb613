import { posix } from 'node:path';
import { unescape as decodePercents } from 'node:querystring';
import { textOf } from '../../front-matter.ts';
import { addressIn, isWebUrl, type Root } from '../addresses.ts';
import { listOf, type Settings, setting, textSetting } from '../settings.ts';
import { booleanOf } from '../visibility.ts';
import { isTarget, type Sections } from './cascade.ts';
import { type Place, topSectionOf } from './content.ts';
import { slugOf, tokensOf } from './tokens.ts';

/** Letters, digits, spaces, a few signs and percent-escapes stay in a path. */
const NOT_IN_PATH = /[^\p{L}\p{Nd}\p{M}\s./\\_#+~@%-]|%(?![0-9a-f]{2})/giu;
const TOKEN = /:(\w+)(?:\[([^\][]*)\])?/g;

/** A language's part of the site. */
export interface Home {
  root: Root;
  /** Such as `ja/`, or empty. */
  prefix: string;
}

function withoutAccents(text: string): string {
  const letters = text.normalize('NFD').replace(/\p{Mn}/gu, '');
  return letters.normalize();
}

function sanitize({ language }: Place, text: string): string {
  const isOn = (key: string): boolean => !!booleanOf(textSetting(language.settings, key));
  const allowed = (isOn('removepathaccents') ? withoutAccents(text) : text).replace(NOT_IN_PATH, '').trim();
  const path = allowed.replace(/\s+/g, ' ').replace(/ ?- ?| /g, '-');
  return isOn('disablepathtolower') ? path : path.toLowerCase();
}

function patternFor(place: Place): string {
  const permalinks = setting(place.language.settings, 'permalinks');
  if (Array.isArray(permalinks)) {
    const entry = listOf(permalinks).find((one) => isTarget(setting(one, 'target'), place));
    return textSetting(entry, 'pattern');
  }
  // The deepest folder that has a pattern decides.
  const segments = place.folder.split('/').filter(Boolean);
  const folders = segments.map((_, depth) =>
    segments
      .slice(0, segments.length - depth)
      .join('/')
      .toLowerCase(),
  );
  const keys = [...folders.flatMap((folder) => [folder, `/${folder}`]), topSectionOf(place) || '/'];
  return keys.map((key) => textSetting(permalinks, 'page', key) || textSetting(permalinks, key)).find(Boolean) ?? '';
}

function isUgly(place: Place): boolean {
  const ugly = setting(place.language.settings, 'uglyurls');
  return !!booleanOf(textOf(ugly) || textSetting(ugly, topSectionOf(place)));
}

function addressOf({ root, prefix }: Home, place: Place, page: Settings, expand: (pattern: string) => string): string {
  const url = textSetting(page, 'url');
  if (url && !isWebUrl(url)) {
    const path = expand(url);
    const ending = posix.extname(path) || path.includes('?') ? '' : '/';
    return addressIn(root, `${url.startsWith('/') ? '' : prefix}${path}${ending}`);
  }
  const written = expand(patternFor(place)) || `${place.folder}/${slugOf(place, page) || place.name}`;
  const path = sanitize(place, written).replace(/\/$/, '');
  return addressIn(root, `${prefix}${path}${isUgly(place) ? '.html' : '/'}`);
}

/**
 * Hugo 0.162 takes a token's `+` for a space, so that "C++ tips" gives `c-tips`. The second address keeps it, as Hugo
 * does elsewhere in a path, in case the site was built by a version that did so here too.
 */
export function addressesOf(home: Home, sections: Sections, place: Place, page: Settings): [string, string] {
  const hasTokens = `${textSetting(page, 'url')}${patternFor(place)}`.includes(':');
  const tokenValue = hasTokens ? tokensOf(sections, place, page) : () => '';
  const withPlusAs = (sign: string): string =>
    addressOf(home, place, page, (pattern) =>
      pattern.replace(TOKEN, (_, token, range) =>
        sanitize(place, decodePercents(sanitize(place, tokenValue(token, range)).replaceAll('+', sign))),
      ),
    );
  return [withPlusAs(' '), withPlusAs('+')];
}

/** An alias from the root is within its language's part of the site, but older versions of Hugo left it at the root. */
export function aliasAddresses({ root, prefix }: Home, address: string, alias: string): string[] {
  if (isWebUrl(alias)) return [alias];
  if (alias.startsWith('/')) return [addressIn(root, prefix + alias), addressIn(root, alias)];
  const beside = posix.dirname(address.slice(root.length));
  return [addressIn(root, posix.join('/', beside, alias))];
}
