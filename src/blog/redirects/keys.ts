// A redirect is stored under a key: the one spelling of an old address, which is itself an address.
import { unescape as decodePercents } from 'node:querystring';
import { oneLine } from '../../base/text.ts';

/** Room for the longest path in percent-encoded Japanese, with a query. */
export const MAX_ADDRESS_LENGTH = 8000;
/** Each combination of them is looked up. */
const PARAMETERS_COMBINED = 5;

const TRACKING_PARAMETER = /^(utm_.*|(fb|g|ms|tw|y)clid|mc_[ce]id|_ga|_gl)$/i;
const INDEX_FILE = /^index\.html?$/;
const OPTIONAL_ENDING = /\.html?$|\/index\.php$/;

function pathOf({ pathname }: URL): string {
  const segments = oneLine(decodePercents(pathname))
    .normalize()
    .split('/')
    .map((segment) => segment.trim())
    .filter((segment) => !['', '.', '..'].includes(segment));
  while (INDEX_FILE.test(segments.at(-1) ?? '')) segments.pop();
  return `/${segments.join('/')}`.replace(/[%?#\\]/g, encodeURIComponent);
}

function parametersOf({ searchParams }: URL): string[] {
  const spell = (text: string): string =>
    oneLine(text)
      .normalize()
      .replace(/[%#&=+]/g, encodeURIComponent);
  const parameters = [...searchParams]
    .map(([name, value]): [string, string] => [spell(name), spell(value)])
    .filter(([name]) => name && !TRACKING_PARAMETER.test(name))
    .map(([name, value]) => (value ? `${name}=${value}` : name));
  return [...new Set(parameters)].sort();
}

function joinKey(path: string, parameters: string[]): string {
  return parameters.length ? `${path}?${parameters.join('&')}` : path;
}

/** Each parameter is `name=value`, or a name alone. */
export function splitKey(key: string): { path: string; parameters: string[] } {
  const queryStart = key.indexOf('?');
  if (queryStart < 0) return { path: key, parameters: [] };
  return { path: key.slice(0, queryStart), parameters: key.slice(queryStart + 1).split('&') };
}

export function parameterNamesOf(key: string): string[] {
  return splitKey(key).parameters.map((parameter) => parameter.split('=', 1).join(''));
}

/**
 * The same for a path or a web URL on any host, however it is encoded, with or without a final `/` or `index.html`,
 * a fragment or tracking parameters, and in any order of its other parameters.
 */
export function redirectKey(address: string): string | undefined {
  const url = address.length <= MAX_ADDRESS_LENGTH && URL.parse(address, 'https://blog.invalid');
  if (!url || !['http:', 'https:'].includes(url.protocol)) return undefined;
  return joinKey(pathOf(url), parametersOf(url));
}

/** Most hosts served one page under all of these. */
function pathsLike(path: string): string[] {
  const stem = path === '/' ? '' : path.replace(OPTIONAL_ENDING, '');
  return [path, stem || '/', `${stem}.html`, `${stem}.htm`, `${stem}/index.php`];
}

/** The keys that can answer for this one, the closest first. A parameter that a key lacks does not stop a match. */
export function keysLike(key: string): string[] {
  const { path, parameters } = splitKey(key);
  const combinations: string[][] = [[]];
  for (const parameter of parameters.slice(0, PARAMETERS_COMBINED))
    combinations.push(...combinations.map((others) => [...others, parameter]));
  combinations.sort((one, other) => other.length - one.length);
  // Without a query, `/` is the front page, whatever `/index.php` leads to.
  const queries = [parameters, ...combinations].filter((some) => some.length || path !== '/');
  const keys = queries.flatMap((some) => pathsLike(path).map((like) => joinKey(like, some)));
  return [...new Set(keys)];
}
