import type { Entry } from '../../client/config/entry.ts';
import { Failure } from '../../client/failures/failure.ts';
import { fingerprint } from '../../client/json.ts';
import type { User } from '../user.ts';
import { savedPermissions } from './saved-permissions.ts';

/** A folder's file starts programs, and may come from anyone, as in a cloned repository. */
export async function requireApprovedFolder(file: string, entries: Entry[], user: User | undefined): Promise<void> {
  if (!entries.length) return;
  const current = fingerprint([entries.map(({ keys, written }) => [keys, written]), entries[0]?.file.data.inputs]);
  const approved = savedPermissions.read().folders.find((folder) => folder.file === file);
  if (approved?.fingerprint === current) return;

  if (!(await user?.approveFolder(file, entries, approved !== undefined))) {
    throw new Failure(
      'config',
      `Not started: ${file} ${approved ? 'has changed since it was' : 'has not been'} approved.`,
      'Run ringi tools in a terminal to read and approve it, or name it with --config.',
    );
  }
  savedPermissions.update((saved) => {
    saved.folders = [...saved.folders.filter((folder) => folder.file !== file), { file, fingerprint: current }];
  });
}
