import { GitHubFailure } from './failures.ts';
import type { GitHub } from './github.ts';

/** By then GitHub has long finished or dropped a request, and its lists show the result. */
const SETTLED_MS = 2 * 60_000;
/** For a clock that is ahead of GitHub's. */
const CLOCK_MARGIN_MS = 5 * 60_000;

interface Write<Made> {
  tool: string;
  /** Equal for two calls that would make the same thing. */
  key: string;
  logged: Record<string, unknown>;
  send(): Promise<Made>;
  findSince(time: string): Promise<Made | undefined>;
}

/** Logs a write. GitHub has no idempotency keys, so after one with no known outcome this looks before it sends again. */
export async function writeOnce<Made extends { html_url: string }>(github: GitHub, write: Write<Made>): Promise<Made> {
  const key = `${write.tool} ${write.key}`;
  const log = github.log.child({ tool: write.tool, repository: github.repository, ...write.logged });
  const sentAt = github.inDoubt.get(key);
  if (sentAt) {
    const made = await write.findSince(new Date(sentAt - CLOCK_MARGIN_MS).toISOString().replace(/\.\d+/, ''));
    if (made) {
      log.info({ url: made.html_url }, 'found the result of an earlier write');
      return made;
    }
    // Read again, since a twin may have been sent during the look.
    const wait = Math.ceil(((github.inDoubt.get(key) ?? Date.now()) + SETTLED_MS - Date.now()) / 1000);
    if (wait > 0)
      throw new GitHubFailure(
        'GitHub may still be working on the same request, so it was not sent again.',
        `Ask again in ${wait} s.`,
      );
  }

  // Before sending, so that a twin which arrives meanwhile is held too.
  github.inDoubt.set(key, Date.now());
  try {
    const made = await write.send();
    github.inDoubt.delete(key);
    log.info({ url: made.html_url }, 'written');
    return made;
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
    github.inDoubt.delete(key);
    throw error;
  }
}
