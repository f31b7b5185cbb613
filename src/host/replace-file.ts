import {
  chmodSync,
  chownSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';

/** Unlike `realpath`, this also follows a link to a file that doesn't exist yet. */
function followLinks(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  if (!lstatSync(path, { throwIfNoEntry: false })) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** Under sudo, the file would otherwise become root's. */
function keepOwner(path: string, { uid, gid }: Stats): void {
  try {
    chownSync(path, uid, gid);
  } catch {
    // Only root may give a file away, and the text matters more.
  }
}

/**
 * Leaves the old text or the new one, however the process ends. Call it with the write lock held. A link stays a link,
 * and without `mode` a file keeps its own. The write-file-atomic package won't do: on a full disk it saves the part that fitted.
 */
export function replaceFile(path: string, text: string, mode?: number): void {
  const target = followLinks(path);
  const old = statSync(target, { throwIfNoEntry: false });
  const newMode = mode ?? old?.mode;
  // Always the same name, so that the next write clears away what a killed one left.
  const temporary = `${target}.ringi-new`;
  rmSync(temporary, { force: true });
  try {
    writeFileSync(temporary, text, { flag: 'wx', mode: newMode, flush: true });
    if (old) keepOwner(temporary, old);
    if (newMode !== undefined) chmodSync(temporary, newMode);
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
