/** How people sign in through their company's OpenID Connect provider. */
export interface CompanySettings {
  issuer: URL;
  clientId: string;
  clientSecret: string;
  /** People with an email at one of these get in without an invitation, as writers. */
  domains: string[];
  /** For the button. */
  name?: string;
  /** Passwords are switched off. */
  isOnlyWay: boolean;
}

export function isGoogle(issuer: URL): boolean {
  return issuer.hostname === 'accounts.google.com';
}

export function isEntra(issuer: URL): boolean {
  return ['login.microsoftonline.com', 'login.microsoftonline.us'].includes(issuer.hostname);
}
