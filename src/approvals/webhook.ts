import { setTimeout } from 'node:timers/promises';
import { revealInvisibles } from '../base/invisible.ts';
import type { Log } from '../base/log.ts';
import type { Blog } from '../blog/blog.ts';
import { paths } from '../blog/paths.ts';
import { getSite, type Language } from '../blog/settings/queries.ts';
import { announceNext } from './announcements.ts';
import type { Approval } from './requests.ts';

const TIMEOUT_MS = 10_000;
/** Slack takes one message a second. */
const PAUSE_MS = 1000;

/** Slack reads these three as markup. Chat apps that copy its format also read a bare @everyone. */
function escaped(text: string): string {
  return revealInvisibles(text)
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('@', '@\u200B');
}

function messageFor(
  { id, action, title, admin_name, token_name }: Approval,
  origin: string,
  language: Language,
): string {
  // As a link's label, a title can't hold a link of its own.
  const link = `<${origin}${paths.review(id)}|${escaped(title)}>`;
  const asker = `${escaped(admin_name)} (${escaped(token_name)})`;
  if (language === 'en') return `${asker} asks to ${action} ${link}`;
  return `${asker} が ${link} の${{ publish: '公開', unpublish: '公開停止', delete: '削除' }[action]}を依頼しました`;
}

export async function announceRequests(
  blog: Blog,
  { url, origin, log, stop }: { url: URL; origin: string; log: Log; stop: AbortSignal },
): Promise<void> {
  async function send(approval: Approval): Promise<void> {
    const text = messageFor(approval, origin, (await getSite(blog)).language);
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ text, unfurl_links: false, unfurl_media: false }),
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
  }
  while (await setTimeout(PAUSE_MS, true, { signal: stop }).catch(() => false)) {
    // Only the reason: the URL is a secret.
    await announceNext(blog, send).catch((error) =>
      log.warn({ reason: error.cause?.code ?? error.message.replace(url.href, '***') }, 'webhook not delivered'),
    );
  }
}
