// What hides an article from outside it: Jekyll's defaults and excludes, and Hugo's cascade and ignored files.
import type { Folder } from '../folder.ts';
import { type Fields, firstText, parseData, splitFrontMatter, textsOf, toFields } from '../front-matter.ts';
import { foldersOf, type Layout } from './layouts.ts';
import { whyClosed, withParams } from './visibility.ts';

/** The literal parts of a pattern. A path that has them in order may match it, and so may be hidden. */
type Parts = string[];

const SETTINGS: Partial<Record<Layout['name'], RegExp>> = {
  Jekyll: /^_config\.(ya?ml|toml)$/,
  Hugo: /^(config\/(_default|production)\/)?(hugo|config|cascade|module)\.(toml|ya?ml|json)$|^content\/(.*\/)?_index\./,
};

const closes = (values: unknown): boolean =>
  [values].flat().some((one) => withParams(toFields(one)).some((fields) => whyClosed(fields, 'UTC')));

const globParts = (glob: string): Parts => glob.replace(/^\.?\//, '').split(/\*+\/?|\?|\[[^[\]]*\]|\{[^{}]*\}/);

/** The site's own expressions are never run, since one could take any time. */
function expressionParts(expression: string): Parts[] {
  const plain = expression.replace(/\([^()]*\)|\[[^[\]]*\]/g, '.');
  return plain.split('|').map((choice) => [
    '',
    ...choice
      .replace(/\\?.[?*]|\\\w|\{[^{}]*\}|(?<!\\)[.^$+()]/g, '\n')
      .replaceAll('\\', '')
      .split('\n'),
  ]);
}

function mayMatch(path: string, [first = '', ...others]: Parts): boolean {
  let end = path.startsWith(first) ? first.length : -1;
  for (const part of others) {
    const start = end < 0 ? -1 : path.indexOf(part, end);
    if (start < 0) return false;
    end = start + part.length;
  }
  return end >= 0;
}

function hiddenByJekyll(config: Fields): Parts[] {
  const scopes = [config.get('defaults')]
    .flat()
    .map(toFields)
    .flatMap((rule) => {
      const scope = toFields(rule.get('scope'));
      return ['', 'posts'].includes(firstText(scope, 'type')) && closes(rule.get('values'))
        ? firstText(scope, 'path')
        : [];
    });
  return [...scopes, ...textsOf(config.get('exclude'))].map(globParts);
}

function hiddenByHugo(config: Fields): Parts[] {
  const mounts = [config.get('mounts') ?? toFields(config.get('module')).get('mounts')].flat().map(toFields);
  const excluded = mounts.flatMap((mount) =>
    firstText(mount, 'target').startsWith('content') ? textsOf(mount.get('excludefiles')) : [],
  );
  return [
    ...textsOf(config.get('ignorefiles')).flatMap(expressionParts),
    ...excluded.map((glob) => ['', ...globParts(glob)]),
  ];
}

export async function findHidden(folder: Folder, { name, base }: Layout): Promise<(path: string) => boolean> {
  const hidden: Parts[] = [];
  for (const path of folder.paths) {
    if (!path.startsWith(base) || !SETTINGS[name]?.test(path.slice(base.length))) continue;
    const isSection = path.includes('/_index.');
    const everything = [isSection ? `${foldersOf(path.slice(base.length))[0]}/` : ''];
    try {
      const text = await folder.readText(path);
      if (isSection) {
        const fields = splitFrontMatter(text).fields;
        if (closes([fields?.get('cascade'), { draft: fields?.get('draft') ?? false }].flat())) hidden.push(everything);
        continue;
      }
      const data = parseData(text, path.endsWith('toml') ? 'toml' : 'yaml', { lastKeyWins: true });
      const config = toFields(data);
      if (closes(config.get('cascade') ?? (path.includes('cascade.') && data))) hidden.push(everything);
      hidden.push(...(name === 'Jekyll' ? hiddenByJekyll(config) : hiddenByHugo(config)));
    } catch {
      // What it would have hidden is unknown.
      hidden.push(everything);
    }
  }
  return (path) => hidden.some((parts) => mayMatch(path.slice(base.length), parts));
}
