// An import would load all of Node's streams with it, and slow `ringi --help`.
const { readFileSync } = process.getBuiltinModule('node:fs');

/** The package's folder. The bundles in dist/ lie as deep below it as this file does. */
export const PACKAGE_ROOT = new URL('../../', import.meta.url);

export const VERSION: string = JSON.parse(readFileSync(new URL('package.json', PACKAGE_ROOT), 'utf8')).version;
