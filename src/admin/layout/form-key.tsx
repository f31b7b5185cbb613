import type { Context } from 'hono';
import { newSecret } from '../../base/secrets.ts';
import type { Html } from '../../web/document.tsx';
import { readForm } from './context.ts';

/** Tells a form that is sent again from one that was filled in anew. */
export function FormKey(): Html {
  return <input type="hidden" name="form_key" value={newSecret()} data-form-key />;
}

/** Secrets are derived from the key, so one that is short enough to guess counts as none. */
export async function readFormKey(c: Context): Promise<string | undefined> {
  const key = (await readForm(c))('form_key');
  return /^[\w-]{43,64}$/.test(key) ? key : undefined;
}
