/** Masking something as short as "true" would only garble the text. */
export const SHORTEST_SECRET = 6;

export const SECRET_NAME = /auth(?!or(?!i[sz]))|token|key|secret|passw|credential|cookie/i;

/** The credential in a header's value. */
export function withoutAuthScheme(value: string): string {
  return value.replace(/^(Bearer|Basic|token) +/i, '').trim();
}

/**
 * Finds secrets in flags, bearer tokens and URLs. A URL's password is masked together with its user name, since on its
 * own it is often a common word such as postgres.
 */
export function secretsByPattern(args: string[], env: Record<string, string>): string[] {
  const words = args.flatMap((argument) => /^(--[\w-]+)=(.*)/s.exec(argument)?.slice(1) ?? argument);
  return [
    ...words.filter((_, index) => /^--[\w-]*(token|key|secret|password)$/i.test(words[index - 1] ?? '')),
    ...words.flatMap((word) => /\bBearer +(\S+)/.exec(word)?.[1] ?? []),
    ...[...words, ...Object.values(env)].flatMap((text) => /:\/\/([^\s:/@]*:[^\s/@]+)@/.exec(text)?.[1] ?? []),
  ];
}

export function maskSecrets(text: string, secrets: string[]): string {
  const known = secrets.filter((secret) => secret.length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
  return known.reduce((masked, secret) => maskCutOff(masked.replaceAll(secret, '***'), secret), text);
}

/** A quotation that was shortened can end in the middle of a secret. */
function maskCutOff(text: string, secret: string): string {
  return text.replace(/([^…]*)(…|$)/g, (whole, before: string, ellipsis: string) => {
    for (let length = ellipsis ? Math.min(secret.length, before.length) : 0; length >= SHORTEST_SECRET; length--) {
      if (before.endsWith(secret.slice(0, length))) return `${before.slice(0, -length)}***…`;
    }
    return whole;
  });
}
