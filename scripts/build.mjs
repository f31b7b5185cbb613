import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundledPackages, cycloneDxOf, noticesOf } from './bundled-packages.mjs';
import { FOR_NODE } from './bundling.mjs';

rmSync('dist', { recursive: true, force: true });
const shared = { bundle: true, metafile: true, logLevel: 'warning' };

const forNode = { ...shared, ...FOR_NODE, outdir: 'dist', splitting: true, chunkNames: 'chunks/[name]-[hash]' };

// KaTeX offers each font three times, and every browser that can run the site takes WOFF2.
const woff2Only = {
  name: 'woff2-only',
  setup: (bundler) =>
    bundler.onLoad({ filter: /katex\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/, url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, ''),
      loader: 'css',
    })),
};

/** The admin site gets the public styles only like this, so that they affect nothing outside a preview. */
function forPreviews(css) {
  // Other at-rules ignore a scope: `@font-face` could redefine the font of a difference.
  const [unscoped] = /@(?!media|supports|container)[\w-]+/.exec(css) ?? [];
  if (unscoped) throw new Error(`site.css has ${unscoped}, which would reach the admin site.`);
  return `@scope (.public-look){${css}}`;
}

const forBrowsers = { ...shared, outdir: 'dist/assets', minify: true };
const forScripts = { ...forBrowsers, format: 'esm', target: 'es2022' };
const builds = await Promise.all([
  build({ ...forNode, entryPoints: { 'cli/main': 'src/cli/main.ts' } }),
  build({ ...forNode, entryPoints: { 'worker/jobs': 'src/blog/worker/jobs.ts' } }),
  build({ ...forNode, entryPoints: { 'svg/process': 'src/blog/images/svg/process.ts' } }),
  build({ ...forBrowsers, entryPoints: ['assets/icon.svg'], loader: { '.svg': 'copy' } }),
  build({ ...forBrowsers, entryPoints: ['assets/*.css'], loader: { '.woff2': 'file' }, plugins: [woff2Only] }),
  // Each in one file, so that code which they share costs a reader no second request.
  build({ ...forScripts, entryPoints: ['assets/article.js', 'assets/embeds.js'] }),
  // In chunks, so that a page loads only the kinds of diagram that it has.
  build({ ...forScripts, entryPoints: ['assets/admin.js', 'assets/editor.js', 'assets/diagrams.js'], splitting: true }),
]);
writeFileSync('dist/assets/preview.css', forPreviews(readFileSync('dist/assets/site.css', 'utf8')));
chmodSync('dist/cli/main.js', 0o755);

const packages = bundledPackages(builds.map(({ metafile }) => metafile));
writeFileSync('dist/NOTICES.txt', noticesOf(packages));
// Trivy, Syft and OSV-Scanner each look for this ending.
writeFileSync('dist/ringi.cdx.json', cycloneDxOf(JSON.parse(readFileSync('package.json', 'utf8')), packages));
