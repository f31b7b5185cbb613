import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

// Zod's sixty translations are half of its size.
const englishZod = {
  name: 'english-zod',
  setup: (bundler) =>
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

// Secretlint times every scan, keeps the timings for ever, and searches all of them at each new one.
const noSecretlintProfiler = {
  name: 'no-secretlint-profiler',
  setup: (bundler) =>
    bundler.onLoad({ filter: /@secretlint.profiler.module.node\.js$/ }, () => ({
      contents: 'export const secretLintProfiler = { mark() {} };',
    })),
};

/**
 * Node takes several times as long to load a library's hundreds of files as to load one bundle of them.
 * So all that is not among the `dependencies` is bundled. Names stay as they are, for stack traces.
 */
export const FOR_NODE = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  mainFields: ['module', 'main'],
  external: Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies),
  plugins: [englishZod, noSecretlintProfiler],
  banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
};

function noticeOf(folder) {
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const { name, version, license = 'see below' } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  return [`===== ${name} ${version} (${license}) =====`, ...texts.map(read)].join('\n\n');
}

/** The licences of the packages that these bundled files come from. */
export function noticesOf(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return ['The bundles in this folder hold code from these packages.', ...[...folders].sort().map(noticeOf)].join(
    '\n\n',
  );
}
