import { readFileSync } from 'node:fs';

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
  setup(bundler) {
    bundler.onResolve({ filter: /^@secretlint\/profiler$/ }, ({ path }) => ({ path, namespace: 'no-profiler' }));
    bundler.onLoad({ filter: /./, namespace: 'no-profiler' }, () => ({
      contents: 'export const secretLintProfiler = { mark() {} };',
    }));
  },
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
