import type { Store } from '../store.ts';
import { DIALECTS, runScript } from './dialects.ts';

/** The tables that better-auth and its OAuth provider expect, as their `compileMigrations()` gives them. */
export function createAuthTables(store: Store): Promise<void> {
  const { flag, date, json } = DIALECTS[store.dialect];
  const timestamps = `"createdAt" ${date} not null, "updatedAt" ${date} not null`;
  const ofUser = '"userId" text references "user" (id) on delete cascade';
  const ofClient = '"clientId" text not null references "oauthClient" ("clientId") on delete cascade';
  const granted = `${ofClient}, ${ofUser}, "referenceId" text, resources ${json}, scopes ${json} not null,
    "requestedUserInfoClaims" ${json}`;
  const issued = `${granted}, token text not null unique, "sessionId" text references "session" (id) on delete set null,
    "authorizationCodeId" text, "expiresAt" ${date} not null, "createdAt" ${date} not null, revoked ${date},
    confirmation ${json}`;

  const script = `
    create table "user" (
      id text not null primary key, name text not null, email text not null unique,
      "emailVerified" ${flag} not null, image text, ${timestamps}, disabled_at text
    );
    create table "session" (
      id text not null primary key, "expiresAt" ${date} not null, token text not null unique, ${timestamps},
      "ipAddress" text, "userAgent" text, "userId" text not null references "user" (id) on delete cascade
    );
    create index "session_userId_idx" on "session" ("userId");
    create table account (
      id text not null primary key, "accountId" text not null, "providerId" text not null,
      "userId" text not null references "user" (id) on delete cascade,
      "accessToken" text, "refreshToken" text, "idToken" text,
      "accessTokenExpiresAt" ${date}, "refreshTokenExpiresAt" ${date}, scope text, password text, ${timestamps}
    );
    create index "account_userId_idx" on account ("userId");
    create table verification (
      id text not null primary key, identifier text not null, value text not null,
      "expiresAt" ${date} not null, ${timestamps}
    );
    create index verification_identifier_idx on verification (identifier);

    create table "oauthClient" (
      id text not null primary key, "clientId" text not null unique, ${ofUser}, "clientSecret" text,
      "clientDiscoveryId" text, "subjectType" text, "name" text, "uri" text, "icon" text, "tos" text, "policy" text,
      "softwareId" text, "softwareVersion" text, "softwareStatement" text, "backchannelLogoutUri" text,
      "tokenEndpointAuthMethod" text, "applicationType" text, "jwks" text, "jwksUri" text, "referenceId" text,
      "disabled" ${flag}, "skipConsent" ${flag}, "enableEndSession" ${flag},
      "backchannelLogoutSessionRequired" ${flag}, "requirePKCE" ${flag}, "dpopBoundAccessTokens" ${flag},
      "redirectUris" ${json} not null, "scopes" ${json}, "clientCredentialsScopes" ${json}, "contacts" ${json},
      "postLogoutRedirectUris" ${json}, "grantTypes" ${json}, "responseTypes" ${json}, "metadata" ${json},
      "createdAt" ${date}, "updatedAt" ${date}
    );
    create table "oauthResource" (
      id text not null primary key, identifier text not null unique, name text not null, "accessTokenTtl" integer,
      "refreshTokenTtl" integer, "policyVersion" integer, "signingAlgorithm" text, "signingKeyId" text,
      "allowedScopes" ${json}, "customClaims" ${json}, "metadata" ${json}, "dpopBoundAccessTokensRequired" ${flag},
      "disabled" ${flag}, "createdAt" ${date}, "updatedAt" ${date}
    );
    create table "oauthClientResource" (
      id text not null primary key, ${ofClient},
      "resourceId" text not null references "oauthResource" (identifier) on delete cascade, metadata ${json},
      "createdAt" ${date}, unique ("clientId", "resourceId")
    );
    create table "oauthRefreshToken" (
      id text not null primary key, ${issued}, "rotatedAt" ${date}, "rotationReplayExpiresAt" ${date},
      "authTime" ${date}, "rotationReplayResponse" text
    );
    create table "oauthAccessToken" (
      id text not null primary key, ${issued}, "refreshId" text references "oauthRefreshToken" (id) on delete cascade
    );
    create index "oauthAccessToken_refreshId_idx" on "oauthAccessToken" ("refreshId");
    create table "oauthConsent" (
      id text not null primary key, ${granted}, ${timestamps}
    );
    create table "oauthClientAssertion" (id text not null primary key, "expiresAt" ${date} not null)`;
  return runScript(store, script);
}
