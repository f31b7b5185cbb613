import type { Endpoint } from '../../accounts/tokens/endpoints.ts';
import type { ListedToken } from '../../accounts/tokens/tokens.ts';
import { type Phrase, t } from '../../web/language.ts';
import type { AdminContext } from '../layout/context.ts';

type Scope = ListedToken['scope'];

interface EndpointWords {
  label: Phrase;
  /** What an app calls the server, in the lines to paste. They differ, so that one app can have both. */
  serverName: string;
  aboutTokens: Phrase;
  scopes: Record<Scope, Phrase>;
  consent: { asks: Phrase; scopes: Record<Scope, Phrase>; limit: Phrase };
}

export const ENDPOINT_WORDS: Record<Endpoint, EndpointWords> = {
  blog: {
    label: 'Blog',
    serverName: 'ringi',
    aboutTokens: 'A token lets an AI app read every draft and write new ones in your name. No token can publish.',
    scopes: { write: 'Read and draft', read: 'Only read' },
    consent: {
      asks: '{app} asks to use this blog as {email}.',
      scopes: { write: 'Read and draft', read: 'Only read' },
      limit: 'Reading includes every draft. No app can publish.',
    },
  },
  gateway: {
    label: 'Gateway',
    serverName: 'ringi-gateway',
    aboutTokens:
      'A token lets an AI app call the tools that the rules let through, and ask in your name for approval of the others. No token can approve.',
    scopes: { write: 'Call tools and ask', read: 'Only read-only tools' },
    consent: {
      asks: '{app} asks to use this gateway, and the servers behind it, as {email}.',
      scopes: {
        write: 'Call the tools that the rules let through, and ask people to approve the others',
        read: 'Only call read-only tools of trusted servers',
      },
      limit: 'No app can approve.',
    },
  },
};

/** A demo has a name of its own, so that an app which has tried it can still add the real blog. */
export function serverNameOf(c: AdminContext, endpoint: Endpoint): string {
  return c.var.demo ? 'ringi-demo' : ENDPOINT_WORDS[endpoint].serverName;
}

/** For a list. It names the endpoint only where there is more than one. */
export function describeAccess(
  { endpoint, scope }: Pick<ListedToken, 'endpoint' | 'scope'>,
  served: Endpoint[],
): string {
  const { label, scopes } = ENDPOINT_WORDS[endpoint];
  return served.length > 1 ? `${t(label)} · ${t(scopes[scope])}` : t(scopes[scope]);
}
