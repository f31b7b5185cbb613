import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { bundledPackages, cycloneDxOf, noticesOf } from '../scripts/bundled-packages.mjs';
import { folderWith } from './support/files.ts';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

function library(folder, manifest, files) {
  const all = { 'package.json': JSON.stringify({ license: 'MIT', sideEffects: false, ...manifest }), ...files };
  return Object.fromEntries(Object.entries(all).map(([name, text]) => [`node_modules/${folder}/${name}`, text]));
}

const SOURCES_OF_CARRIER = [
  '../src/index.ts',
  '../../node_modules/.pnpm/@in+side@2.0.0_peer@9.0.0/node_modules/@in/side/index.js',
  '../../node_modules/.pnpm/twice@1.0.0/node_modules/twice/index.js',
  '../node_modules/unversioned/index.js',
];

const PROJECT = {
  'main.js': `import { a } from '@acme/carrier'; import { b } from 'twice'; import { unused } from 'dropped';
    import { c } from 'external'; console.log(a, b, c);`,
  'style.css': '@font-face { src: url(typeface/regular.woff2) }',
  ...library(
    '@acme/carrier',
    { name: '@acme/carrier', version: '1.0.0+build' },
    {
      'index.js': "import { b } from 'twice'; export const a = b + 1;",
      'index.js.map': JSON.stringify({ sources: SOURCES_OF_CARRIER }),
      THIRD_PARTY_NOTICES: 'Parts are by someone else.',
    },
  ),
  ...library('twice', { name: 'twice', version: '1.0.0' }, { 'index.js': 'export const b = Math.random();' }),
  ...library(
    '@acme/carrier/node_modules/twice',
    { name: 'twice', version: '2.0.0' },
    { 'index.js': 'export const b = Date.now();' },
  ),
  ...library('dropped', { name: 'dropped', version: '1.0.0' }, { 'index.js': 'export const unused = 1;' }),
  ...library('typeface', { name: 'typeface', version: '3.0.0', license: 'OFL-1.1' }, { 'regular.woff2': 'wOF2' }),
};

async function packagesOfProject() {
  const root = folderWith(PROJECT);
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['main.js', 'style.css'],
    outdir: 'dist',
    loader: { '.woff2': 'file' },
    external: ['external'],
    bundle: true,
    metafile: true,
    write: false,
  });
  return bundledPackages([metafile], root);
}

const listOfProject = async () => cycloneDxOf({ name: 'app', version: '1.0.0' }, await packagesOfProject());

describe('of a small project', () => {
  test('the list has each version of what reached a bundle, fonts and copies inside libraries too', async () => {
    const { components, dependencies } = JSON.parse(await listOfProject());
    expect(components.map(({ purl, licenses }) => [purl, licenses?.[0].expression])).toEqual([
      ['pkg:npm/%40acme/carrier@1.0.0%2Bbuild', 'MIT'],
      ['pkg:npm/%40in/side@2.0.0', undefined],
      ['pkg:npm/twice@1.0.0', 'MIT'],
      ['pkg:npm/twice@2.0.0', 'MIT'],
      ['pkg:npm/typeface@3.0.0', 'OFL-1.1'],
      ['pkg:npm/unversioned', undefined],
    ]);
    expect(dependencies).toContainEqual({
      ref: 'pkg:npm/%40acme/carrier@1.0.0%2Bbuild',
      dependsOn: ['pkg:npm/%40in/side@2.0.0', 'pkg:npm/twice@1.0.0', 'pkg:npm/unversioned'],
    });
  });

  test('a build in another folder, at another time, gives the same list', async () => {
    expect(await listOfProject()).toBe(await listOfProject());
  });

  test("the notices have what a library says of others' code in it", async () => {
    expect(noticesOf(await packagesOfProject())).toContain('Parts are by someone else.');
  });
});

describe('dist/ringi.cdx.json', () => {
  const { version, dependencies, devDependencies } = readJson('package.json');
  const { metadata, components } = readJson('dist/ringi.cdx.json');
  const listed = components.map((one) => `${one.name}@${one.version}`);

  test('is of this version', () => {
    expect(metadata.component.purl).toBe(`pkg:npm/ringi@${version}`);
  });

  test('has each dev dependency that the program or a browser script imports', () => {
    const source = ['src', 'assets']
      .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
      .filter((file) => /\.(tsx?|js)$/.test(file))
      .map((file) => readFileSync(file, 'utf8'))
      .join('\n');
    const isImported = (name) => new RegExp(`(from |import\\()'${name}['/]`).test(source);
    const imported = Object.entries(devDependencies).filter(([name]) => isImported(name));
    expect(imported.map(([name]) => name)).toEqual(expect.arrayContaining(['hono', 'mermaid']));
    expect(imported.map((pair) => pair.join('@')).filter((one) => !listed.includes(one))).toEqual([]);
  });

  test("has node-forge, of which only a copy inside Secretlint's rules is bundled", () => {
    expect(listed).toContainEqual(expect.stringMatching(/^node-forge@\d/));
  });

  test("has no tool, and of what npm installs only KaTeX, whose fonts and browser code are in the site's assets", () => {
    const unbundled = [...Object.keys(dependencies), 'esbuild', 'vitest', '@secretlint/profiler'];
    expect(unbundled.filter((name) => components.some((one) => one.name === name))).toEqual(['katex']);
  });
});
