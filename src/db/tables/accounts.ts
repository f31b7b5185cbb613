import type { Generated } from 'kysely';
import type { Instant } from '../../base/time.ts';

export type Role = 'writer' | 'editor' | 'owner';

export interface AccountTables {
  // better-auth reads `user` and `account` and owns the other tables in this group, hence their spelling.
  user: {
    id: string;
    name: string;
    email: string;
    emailVerified: '0';
    createdAt: Instant;
    updatedAt: Instant;
    disabled_at: Instant | null;
    role: Role;
  };
  account: {
    id: string;
    accountId: string;
    /** `credential` for a password. For a company account, its issuer; `accountId` is then its subject. */
    providerId: string;
    userId: string;
    password: string | null;
    createdAt: Instant;
    updatedAt: Instant;
  };
  session: { userId: string; expiresAt: Instant };
  verification: {
    id: string;
    identifier: string;
    value: string;
    expiresAt: Instant;
    createdAt: Instant;
    updatedAt: Instant;
  };
  oauthClient: { clientId: string; name: string | null; createdAt: Instant };
  oauthConsent: { createdAt: Instant };
  oauthAccessToken: {
    token: string;
    referenceId: string;
    expiresAt: Instant;
    revoked: Instant | null;
    confirmation: unknown;
  };
  oauthRefreshToken: { referenceId: string; expiresAt: Instant; revoked: Instant | null };
  oauthClientAssertion: { expiresAt: Instant };

  tokens: {
    id: Generated<number>;
    admin_id: string;
    name: string;
    /** A personal token has a hash. An app that was allowed through OAuth has a client and its address instead. */
    hash: string | null;
    client_id: string | null;
    redirect_uri: string | null;
    /** Of the consent form that allowed the app, so that sending it again finds this row. */
    form_hash: string | null;
    endpoint: 'blog' | 'gateway';
    scope: 'read' | 'write';
    created_at: Instant;
    expires_at: Instant;
    last_used_at: Instant | null;
    revoked_at: Instant | null;
    /** The day of its latest write, and what it stored on that day. */
    stored_on: string | null;
    stored_bytes: Generated<number>;
  };
  invitations: { email: string; role: Role; hash: string; admin_id: string; expires_at: Instant };
}
