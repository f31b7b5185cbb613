// Each fixture is a backup that a released version wrote. Add one for each new schema, and never change one.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { newLocation } from './blog.ts';
import { locationFlags, ringi } from './command.ts';
import { scratchFolder } from './needs.ts';

/** A backup is also the database itself, so the folder that holds it is a data folder. */
export function unpackFixture(name) {
  const data = scratchFolder();
  const file = join(data, 'ringi.db');
  writeFileSync(file, gunzipSync(readFileSync(new URL(`../fixtures/${name}.backup.gz`, import.meta.url))));
  return { data, file };
}

/** The location of a new database into which `ringi restore` has put the fixture. */
export async function restoreFixture(name, database) {
  const location = await newLocation(database);
  const { code, stderr } = await ringi(['restore', unpackFixture(name).file, ...locationFlags(location)]);
  expect(code, stderr).toBe(0);
  return location;
}
