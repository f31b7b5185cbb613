// Which packages the bundles hold, for people (their licences) and for scanners (CycloneDX).
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The innermost package that a path leads through: its folder, and then its name. */
const PACKAGE_IN_PATH = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/;
/** pnpm keeps a package under `.pnpm/NAME@VERSION`, followed by `_` and its peers. */
const PNPM_VERSION = /\.pnpm\/@?[^@/]+@([^_/]+)/;
const LICENCE_FILE = /^(licen[cs]e|notice|copying|third.party)/i;

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** Not those that were read and then dropped as unused. */
function filesInOutput({ outputs }) {
  return Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .map(([file]) => file);
}

/** A library's file may itself be a bundle. Only its source map tells of which packages. */
function packagesInside(file) {
  if (!existsSync(`${file}.map`)) return [];
  return readJson(`${file}.map`).sources.flatMap((source) => {
    const name = PACKAGE_IN_PATH.exec(source)?.[1];
    return name ? [{ name, version: PNPM_VERSION.exec(source)?.[1] }] : [];
  });
}

/** From esbuild's metafiles. Each package has, as `embedded`, those that its own files have copies of. */
export function bundledPackages(metafiles, root = '.') {
  const packages = new Map();
  for (const file of new Set(metafiles.flatMap(filesInOutput).sort())) {
    const [path] = PACKAGE_IN_PATH.exec(file) ?? [];
    if (!path) continue;
    const folder = join(root, path);
    if (!packages.has(folder)) {
      const { name, version, license } = readJson(join(folder, 'package.json'));
      packages.set(folder, { name, version, license, folder, embedded: [] });
    }
    packages.get(folder).embedded.push(...packagesInside(join(root, file)));
  }
  return [...packages.values()];
}

function noticeOf({ name, version, license = 'see below', folder }) {
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  const texts = files.sort().map((file) => readFileSync(join(folder, file), 'utf8'));
  return [`===== ${name} ${version} (${license}) =====`, ...texts].join('\n\n');
}

export function noticesOf(packages) {
  return ['The bundles in this folder hold code from these packages.', ...packages.map(noticeOf)].join('\n\n');
}

function purlOf({ name, version }) {
  const path = name.split('/').map(encodeURIComponent).join('/');
  return version ? `pkg:npm/${path}@${encodeURIComponent(version)}` : `pkg:npm/${path}`;
}

function componentOf(type, { name, version, license }) {
  const purl = purlOf({ name, version });
  const licenses = typeof license === 'string' ? [{ expression: license }] : undefined;
  return { type, 'bom-ref': purl, name, version, purl, licenses };
}

const purlsOf = (packages) => [...new Set(packages.map(purlOf))].sort();

/** It has no time and no serial number, so that the same source always builds the same file. */
export function cycloneDxOf(program, packages) {
  const embedded = packages.flatMap((one) => one.embedded);
  // Of two with one purl the later is kept, and only an installed package tells its licence.
  const byPurl = new Map([...embedded, ...packages].map((one) => [purlOf(one), one]));
  const carriers = [...byPurl.values()].filter((one) => one.embedded?.length);
  const bom = {
    $schema: 'http://cyclonedx.org/schema/bom-1.6.schema.json',
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    version: 1,
    metadata: { lifecycles: [{ phase: 'build' }], component: componentOf('application', program) },
    components: [...byPurl.keys()].sort().map((purl) => componentOf('library', byPurl.get(purl))),
    dependencies: [
      { ref: purlOf(program), dependsOn: purlsOf(packages) },
      ...carriers.map((one) => ({ ref: purlOf(one), dependsOn: purlsOf(one.embedded) })),
    ],
    // Code that a library copied into its own source can't be seen, and what npm installs beside Ringi is not listed.
    compositions: [{ aggregate: 'incomplete', dependencies: [purlOf(program)] }],
  };
  return `${JSON.stringify(bom, null, 2)}\n`;
}
