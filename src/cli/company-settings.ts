// The RINGI_OIDC_* variables. They have no flags, since arguments show in the process list.

import { domainToASCII } from 'node:url';
import { type CompanySettings, isEntra, isGoogle } from '../accounts/company/settings.ts';
import { EnglishRefusal } from '../base/refusal.ts';
import { isLongerThan, oneLine, quote } from '../base/text.ts';

const PREFIX = 'RINGI_OIDC_';
const REQUIRED = ['ISSUER', 'CLIENT_ID', 'CLIENT_SECRET'] as const;
const NAMES = [...REQUIRED, 'DOMAINS', 'NAME', 'ONLY'] as const;
const MAX_LABEL_LENGTH = 40;
const ENTRA_TENANT_PATH = /^\/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\/v2\.0$/;

/** An empty variable counts as unset, as Docker Compose passes one that has no value. */
function read(env: NodeJS.ProcessEnv, name: (typeof NAMES)[number]): string {
  return env[PREFIX + name]?.trim() ?? '';
}

/** No message repeats the text, which may be the secret in the wrong variable. */
function parseIssuer(text: string): URL {
  const url = URL.parse(text);
  const isLoopback = ['localhost', '127.0.0.1', '[::1]'].includes(url?.hostname ?? '');
  if (!url || !(url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback)))
    throw new EnglishRefusal('RINGI_OIDC_ISSUER takes an https URL, or an http one on this computer.');
  // With the discovery document's own address, the library would not check which issuer that names.
  if (url.href !== url.origin + url.pathname || url.pathname.includes('/.well-known'))
    throw new EnglishRefusal('RINGI_OIDC_ISSUER takes the issuer alone: no /.well-known/ part, query or user name.');
  // Its shared issuers, such as /common, sign in the people of every tenant.
  if (isEntra(url) && !ENTRA_TENANT_PATH.test(url.pathname))
    throw new EnglishRefusal(`For Entra, RINGI_OIDC_ISSUER is ${url.origin}/TENANT_ID/v2.0, with your tenant's id.`);
  return url;
}

function parseDomain(text: string, issuer: URL): string {
  const domain = /[/\\?#]/.test(text) ? '' : domainToASCII(text.trim());
  if (!/^([a-z\d]([a-z\d-]*[a-z\d])?\.)+[a-z][a-z\d-]+$/.test(domain)) {
    throw new EnglishRefusal(
      `RINGI_OIDC_DOMAINS takes exact domains, such as example.com,example.co.jp. ${quote(text.trim())} is not one.`,
    );
  }
  if (isGoogle(issuer) && domain === 'gmail.com')
    throw new EnglishRefusal('RINGI_OIDC_DOMAINS takes Google Workspace domains. Invite people who use gmail.com.');
  return domain;
}

function parseLabel(text: string, issuer: URL): string | undefined {
  if (isLongerThan(text, MAX_LABEL_LENGTH))
    throw new EnglishRefusal(`RINGI_OIDC_NAME takes at most ${MAX_LABEL_LENGTH} characters.`);
  if (text) return oneLine(text);
  if (isGoogle(issuer)) return 'Google';
  if (isEntra(issuer)) return 'Microsoft';
  return issuer.hostname.endsWith('.okta.com') ? 'Okta' : undefined;
}

/** Never refuses, since the commands that lead back in have to work while the settings are wrong. */
export function arePasswordsOff(env: NodeJS.ProcessEnv): boolean {
  return /^(true|1)$/i.test(read(env, 'ONLY'));
}

export function readCompanySettings(env: NodeJS.ProcessEnv): CompanySettings | undefined {
  const known = NAMES.map((name) => PREFIX + name);
  // A misspelt RINGI_OIDC_ONLY would leave passwords on.
  const unknown = Object.keys(env).find((name) => name.startsWith(PREFIX) && !known.includes(name));
  if (unknown) throw new EnglishRefusal(`${unknown} is not a setting. The settings are ${known.join(', ')}.`);
  if (!/^(true|1|false|0|)$/i.test(read(env, 'ONLY'))) throw new EnglishRefusal('RINGI_OIDC_ONLY takes true or false.');

  const isOnlyWay = arePasswordsOff(env);
  const isWanted = isOnlyWay || NAMES.some((name) => name !== 'ONLY' && read(env, name));
  if (!isWanted) return undefined;
  const missing = REQUIRED.filter((name) => !read(env, name)).map((name) => PREFIX + name);
  if (missing.length) throw new EnglishRefusal(`Company sign-in also needs ${missing.join(' and ')}.`);

  const issuer = parseIssuer(read(env, 'ISSUER'));
  const domains = read(env, 'DOMAINS');
  return {
    issuer,
    clientId: read(env, 'CLIENT_ID'),
    clientSecret: read(env, 'CLIENT_SECRET'),
    domains: domains ? domains.split(',').map((domain) => parseDomain(domain, issuer)) : [],
    name: parseLabel(read(env, 'NAME'), issuer),
    isOnlyWay,
  };
}
