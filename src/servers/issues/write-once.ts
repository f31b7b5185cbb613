import { GitHubFailure } from './failures.ts';
import type { GitHub } from './github.ts';

/** By then GitHub has long finished or dropped a request, and its lists show the result. */
const SETTLED_MS = 2 * 60_000;
/** For a clock that is ahead of GitHub's. */
const CLOCK_MARGIN_MS = 5 * 60_000;

interface Write<Created> {
  tool: string;
  /** Equal for two calls that would make the same thing. */
  key: string;
  logged: Record<string, unknown>;
  send(): Promise<Created>;
  findSince(time: string): Promise<Created | undefined>;
}

/** Logs a write. GitHub has no idempotency keys, so if an outcome is unknown, a repeat looks for the result first. */
export async function writeOnce<Created extends { html_url: string }>(
  github: GitHub,
  write: Write<Created>,
): Promise<Created> {
  const key = `${write.tool} ${write.key}`;
  const log = github.log.child({ tool: write.tool, repository: github.repository, ...write.logged });
  const sentAt = github.unconfirmedWrites.get(key);
  if (sentAt) {
    const created = await write.findSince(new Date(sentAt - CLOCK_MARGIN_MS).toISOString().replace(/\.\d+/, ''));
    if (created) {
      log.info({ url: created.html_url }, 'found the result of an earlier write');
      return created;
    }
    // Read again, since an identical call may have been sent during the search.
    const wait = Math.ceil(((github.unconfirmedWrites.get(key) ?? Date.now()) + SETTLED_MS - Date.now()) / 1000);
    if (wait > 0)
      throw new GitHubFailure(
        'GitHub may still be working on the same request, so it was not sent again.',
        `Ask again in ${wait} s.`,
      );
  }

  // Before sending, so that an identical call that arrives meanwhile is not sent too.
  github.unconfirmedWrites.set(key, Date.now());
  try {
    const created = await write.send();
    github.unconfirmedWrites.delete(key);
    log.info({ url: created.html_url }, 'written');
    return created;
  } catch (error) {
    if (!(error instanceof GitHubFailure)) throw error;
    log.warn({ reason: error.what }, error.isOutcomeUnknown ? 'outcome unknown' : 'not written');
    if (error.isOutcomeUnknown) {
      throw new GitHubFailure(
        error.what,
        'It may or may not have been made. Do not reword it and send it again: look for it first.',
        true,
      );
    }
    github.unconfirmedWrites.delete(key);
    throw error;
  }
}
