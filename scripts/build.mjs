import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);

// KaTeX offers each font three times, and every browser that can run the site takes WOFF2.
const woff2Only = {
  name: 'woff2-only',
  setup: (bundler) =>
    bundler.onLoad({ filter: /katex\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/, url\([^)]+\.(woff|ttf)\) format\("\w+"\)/g, ''),
      loader: 'css',
    })),
};

const shared = { outdir: 'dist/assets', bundle: true, minify: true, logLevel: 'warning' };
await Promise.all([
  build({ ...shared, entryPoints: ['assets/icon.svg'], loader: { '.svg': 'copy' } }),
  build({ ...shared, entryPoints: ['assets/*.css'], loader: { '.woff2': 'file' }, plugins: [woff2Only] }),
  // In chunks, so that a page loads only the kinds of diagram that it has.
  build({ ...shared, entryPoints: ['assets/*.js'], format: 'esm', splitting: true, target: 'es2022' }),
]);
