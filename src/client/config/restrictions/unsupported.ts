import { quote } from '../../../base/text.ts';
import type { JsonObject } from '../../json.ts';
import type { GivenEntry } from '../entry-schema.ts';
import { type KeyPath, valueAt } from '../file.ts';
import { isOpenSwitch, looksRestricting, unknownKeysOf } from './unknown-keys.ts';

/** A restriction that Ringi can't keep, and so a reason not to start the server. */
export interface Unsupported {
  keys: KeyPath;
  cause: string;
  fix: string;
}

export function noSandbox(keys: KeyPath): Unsupported {
  const cause = `${quote(keys.join('.'))} asks for a sandbox, and Ringi has none`;
  return { keys, cause, fix: 'Give Ringi an entry of its own whose command starts one, such as docker run.' };
}

export function unknownRestriction(keys: KeyPath): Unsupported {
  const cause = `Ringi has no setting ${quote(String(keys.at(-1)))}, which looks like a restriction`;
  return {
    keys,
    cause,
    fix: 'Check its spelling, or say it with "disabled", "tools" or "disabledTools" in the entry.',
  };
}

/** `sendsOwnToken` says that the entry has a token, and so never leads to a sign-in. */
export function findUnsupported(
  given: GivenEntry,
  written: JsonObject,
  sendsOwnToken: boolean,
): Unsupported | undefined {
  const lacking = (key: string, what: string): Unsupported => ({
    keys: [key],
    cause: `"${key}" asks for ${what}, which Ringi does not have`,
    fix: 'Give Ringi an entry of its own, without that setting.',
  });
  if (given.sandboxEnabled) return noSandbox(['sandboxEnabled']);
  if (given.sandbox && given.sandboxEnabled !== false) return noSandbox(['sandbox']);
  for (const key of ['environment_id', 'experimental_environment'] as const) {
    if ((given[key] ?? 'local') !== 'local') return lacking(key, "one of Codex's remote environments");
  }
  if (given.env_vars?.some((variable) => typeof variable === 'object' && variable.source === 'remote'))
    return lacking('env_vars', 'a variable of a remote environment');
  // In their place Ringi would sign in as the user, who may have more rights.
  if (typeof given.auth === 'string' && given.auth !== 'oauth' && !sendsOwnToken) {
    const fix = 'Remove it to sign in with OAuth, or give "headers" an "Authorization" that starts with "Bearer ".';
    return { ...lacking('auth', 'another way to sign in'), fix };
  }
  if ((given.authProviderType ?? 'dynamic_discovery') !== 'dynamic_discovery')
    return lacking('authProviderType', 'another way to sign in');
  const unknown = unknownKeysOf(written).find((path) => {
    const key = path.at(-1) as string;
    return looksRestricting(key) && !isOpenSwitch(key, valueAt(written, path));
  });
  return unknown && unknownRestriction(unknown);
}
