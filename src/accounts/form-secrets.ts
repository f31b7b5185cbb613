// A browser sends a form again on a double click, a reload or Back. The form's key lets the server recognise that.

import { createHmac } from 'node:crypto';
import type { Manager } from '../audit/actor.ts';
import { newSecret } from '../base/secrets.ts';
import { findSetting } from '../db/setting-queries.ts';
import type { Store } from '../db/store.ts';

/**
 * The same secret for each sending of one form with the same values, and a random one without a key. A browser
 * discards the first answer of a double click, so the second has to show the secret again, and only its hash is stored.
 */
export async function secretForForm(
  store: Store,
  sender: Manager,
  formKey: string | undefined,
  values: unknown[],
): Promise<string> {
  const serverSecret = formKey && (await findSetting(store, 'session_secret'));
  if (!serverSecret) return newSecret();
  return createHmac('sha256', serverSecret)
    .update(JSON.stringify(['form', formKey, sender, ...values]))
    .digest('base64url');
}
