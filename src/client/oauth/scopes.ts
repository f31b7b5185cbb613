// An entry's `oauth.scopes` are all that may be asked for, and all that a token in use may have.
import type { OAuthTokens } from '@modelcontextprotocol/client';
import { quote } from '../../base/text.ts';
import type { ServerConfig } from '../config/server.ts';
import { Failure } from '../failures/failure.ts';

/** Issuers add these unasked. They tell who signed in and for how long, and open nothing on the server. */
const ABOUT_THE_SIGN_IN = ['openid', 'profile', 'email', 'offline_access'];

/** GitHub joins them with commas. */
function scopesIn(text = ''): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

function beyond(allowed: string[], scope: string | undefined): string[] {
  const within = [...scopesIn(allowed.join(' ')), ...ABOUT_THE_SIGN_IN];
  return scopesIn(scope).filter((one) => !within.includes(one));
}

/** An empty list asks for the issuer's default, whatever that is. A token whose scope is not known may have any. */
export function isWithinScopes({ oauth }: ServerConfig, { scope }: OAuthTokens): boolean {
  return !oauth?.scopes?.length || (scope !== undefined && !beyond(oauth.scopes, scope).length);
}

export function requireGrantWithinScopes(config: ServerConfig, tokens: OAuthTokens): void {
  if (isWithinScopes(config, tokens)) return;
  const extra = quote(beyond(config.oauth?.scopes ?? [], tokens.scope).join(' '));
  throw new Failure(
    'auth',
    `The token was also granted ${extra}, which the entry's oauth.scopes leave out, so it is not used.`,
    `Revoke the earlier grant at the issuer, or add that to oauth.scopes in ${config.source}.`,
  );
}

/** For an HTTP 403. Another sign-in helps only if it may ask for what is lacking. */
export function requireStepUpWithinScopes(config: ServerConfig, required: string | undefined): void {
  const allowed = config.oauth?.scopes;
  const lacking = allowed ? beyond(allowed, required) : [];
  if (!lacking.length) return;
  throw new Failure(
    'auth',
    `The server needs the scope ${quote(lacking.join(' '))} (HTTP 403), which the entry's oauth.scopes leave out.`,
    `To allow it, add it to oauth.scopes in ${config.source}.`,
  );
}
