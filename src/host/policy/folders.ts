import type { Entry } from '../../client/config/entry.ts';
import { valueAt } from '../../client/config/file.ts';
import { type Reference, referencesIn } from '../../client/config/variables.ts';
import { Failure } from '../../client/failures/failure.ts';
import { fingerprint } from '../../client/json.ts';
import type { User } from '../user.ts';
import { savedPermissions } from './saved-permissions.ts';

/** The variables in its scopes, and in other apps' spellings of its OAuth settings. */
function translatedReferencesIn(entry: Entry): Reference[] {
  const translated = Object.entries(entry.oauth ?? {}).filter(
    ([key, value]) => value !== valueAt(entry.written, ['oauth', key]),
  );
  const rest = { target: '', args: [], cwd: undefined, envFile: undefined, env: {}, headers: {}, passedEnv: [] };
  return referencesIn({ ...entry, ...rest, oauth: Object.fromEntries(translated) });
}

/** Release 0.1 ignored some OAuth keys, and so did not show their variables. An approval from then must not cover those. */
function fingerprintOf(entries: Entry[]): string {
  const parts = entries.map((entry) => [entry.keys, entry.written, ...translatedReferencesIn(entry)]);
  return fingerprint([parts, entries[0]?.file.data.inputs]);
}

function approvedFingerprint(file: string): string | undefined {
  return savedPermissions.read().folders.find((folder) => folder.file === file)?.fingerprint;
}

export function isApprovedFolder(file: string, entries: Entry[]): boolean {
  return approvedFingerprint(file) === fingerprintOf(entries);
}

/** Replaces the file's approval. With no entries, it only drops it. */
export function saveApprovedFolder(file: string, entries: Entry[]): void {
  savedPermissions.update((saved) => {
    saved.folders = saved.folders.filter((folder) => folder.file !== file);
    if (entries.length) saved.folders.push({ file, fingerprint: fingerprintOf(entries) });
  });
}

/** A folder's file starts programs, and may come from anyone, as in a cloned repository. */
export async function requireApprovedFolder(file: string, entries: Entry[], user: User | undefined): Promise<void> {
  if (!entries.length || isApprovedFolder(file, entries)) return;
  const hasChanged = approvedFingerprint(file) !== undefined;
  if (!(await user?.approveFolder(file, entries, hasChanged))) {
    throw new Failure(
      'config',
      `Not started: ${file} ${hasChanged ? 'has changed since it was' : 'has not been'} approved.`,
      'Run ringi tools in a terminal to read and approve it, or name it with --config.',
    );
  }
  saveApprovedFolder(file, entries);
}
