import { SCHEDULE } from '../../audit/actor.ts';
import { httpFetch } from '../../base/http/fetch.ts';
import type { Log } from '../../base/log.ts';
import type { Language } from '../../base/message.ts';
import { sleepUnlessStopped } from '../../base/waiting.ts';
import type { Approvals } from '../approvals.ts';
import { bodyFor } from './chat-formats.ts';
import type { Announcement } from './outbox.ts';
import { announceNext } from './outbox.ts';
import { chatMessageOf } from './wording.ts';

const TIMEOUT_MS = 10_000;
/** Slack and Google Chat take one message a second. */
const PAUSE_MS = 1000;

export interface Webhook {
  url: URL;
  pageOf(approvalId: string): string;
  language(): Promise<Language>;
}

export async function announceRequests(
  approvals: Approvals,
  webhook: Webhook,
  log: Log,
  stop: AbortSignal,
): Promise<void> {
  const { url } = webhook;
  async function send(announcement: Announcement): Promise<void> {
    const page = webhook.pageOf(announcement.approval.id);
    const message = chatMessageOf(announcement, approvals.kinds, page, await webhook.language());
    const response = await httpFetch(url, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(bodyFor(url, message)),
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
  }
  while (await sleepUnlessStopped(PAUSE_MS, stop)) {
    // Only the reason: the URL is a secret.
    await announceNext(approvals, SCHEDULE, send).catch((error) =>
      log.warn({ reason: error.cause?.code ?? error.message.replace(url.href, '***') }, 'webhook not delivered'),
    );
  }
}
