// What Ringi believes of the claims that a provider makes about a person.

import { findInvisibles } from '../../base/invisible.ts';
import { Refusal } from '../../base/refusal.ts';
import { oneLine, quote } from '../../base/text.ts';
import { cleanEmail, MAX_NAME_LENGTH } from '../names.ts';
import { type CompanySettings, isGoogle } from './settings.ts';

export type Claims = Record<string, unknown>;

/** Someone whose email the provider has verified. */
export interface Identity {
  issuer: string;
  subject: string;
  email: string;
  name: string;
  isOfNamedDomain: boolean;
}

/** Entra has no `email_verified`. Its `xms_edov` says that the email's domain belongs to the person's organization. */
function verificationOf(claims: Claims): unknown {
  return claims.email_verified ?? claims.xms_edov;
}

/** Okta's ID token has the email, and only its userinfo says whether that is verified. */
export function needsUserInfo(idToken: Claims): boolean {
  return !idToken.email || verificationOf(idToken) === undefined;
}

/** Some providers send a boolean as text or as a number. */
function isTrue(claim: unknown): boolean {
  return claim === true || claim === 'true' || claim === 1 || claim === '1';
}

async function emailOf({ email }: Claims): Promise<string> {
  if (typeof email !== 'string' || !email) throw new Refusal('company.no_email', {}, 'forbidden');
  // Folding would turn an address with a look-alike letter into someone else's.
  const isAscii = /^[!-~]+$/.test(email);
  const cleaned = isAscii && (await cleanEmail(email).catch(() => undefined));
  if (!cleaned) throw new Refusal('company.bad_email', { text: quote(email) }, 'forbidden');
  return cleaned;
}

/** Cuts where a form would refuse, since the person has no field in which to fix it. */
function nameOf(claim: unknown, email: string): string {
  const text = typeof claim === 'string' ? oneLine(claim.slice(0, 10 * MAX_NAME_LENGTH).toWellFormed()) : '';
  const hidden = new Set([...findInvisibles(text)].map(({ character }) => character));
  const visible = [...text].filter((character) => !hidden.has(character)).join('');
  const name = /[^.\s]/.test(visible) ? visible.trim() : email.slice(0, email.indexOf('@'));
  return [...name].slice(0, MAX_NAME_LENGTH).join('').trim();
}

export async function identityOf(
  { issuer, domains }: Pick<CompanySettings, 'issuer' | 'domains'>,
  idToken: Claims & { sub: string },
  userInfo?: Claims,
): Promise<Identity> {
  // The email and the word that it is verified come from one answer, so that they are about the same address.
  const source = userInfo?.email ? userInfo : idToken;
  const email = await emailOf(source);
  if (!isTrue(verificationOf(source))) throw new Refusal('company.unverified', { email }, 'forbidden');

  const domain = email.slice(email.indexOf('@') + 1);
  const workspace = typeof idToken.hd === 'string' ? idToken.hd.toLowerCase() : '';
  // Anyone can make a personal Google account with a work address, and keep it after they have left.
  const isPersonalGoogleAccount = isGoogle(issuer) && !workspace;
  if (isPersonalGoogleAccount && domain !== 'gmail.com')
    throw new Refusal('company.personal_google', { email }, 'forbidden');
  const isOfOtherWorkspace = workspace !== '' && !domains.includes(workspace);

  return {
    issuer: issuer.href,
    subject: idToken.sub,
    email,
    name: nameOf(idToken.name ?? userInfo?.name, email),
    isOfNamedDomain: domains.includes(domain) && !isPersonalGoogleAccount && !isOfOtherWorkspace,
  };
}
