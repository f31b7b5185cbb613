import { shorten } from '../../base/text.ts';
import { isObject } from '../../client/json.ts';
import { maskSecrets } from '../../client/secrets.ts';
import type { HostEvent } from '../events.ts';

export type Step = Exclude<HostEvent, { type: 'text' | 'thinking' | 'compacting' | 'progress' }> & {
  /** When it ended, in milliseconds since 1970. */
  at: number;
};

const RESULT_KEPT = 200;
const SECRET_KEY =
  /(authorization|token|secret|passw(or)?d|credentials?|cookie|passphrase|(api|private|secret|access)[_-]?key)$/i;
const LOOKS_SECRET = [
  /\b(?:gh[pousr]_|github_pat_|glpat-|sk-|xox[abprs]-|ringi_|AIza|AKIA)[\w-]{12,}/g,
  /\beyJ[\w-]{8,2000}\.[\w-]+\.[\w-]*/g,
  /(?<=\bBearer )[\w.~+/=-]{8,}/g,
  /(?<=authorization\\?["']? ?[=:] ?\\?["']?(?:Basic|token) )[\w.~+/=-]+/gi,
  /(?<=\bcookie: )[^\r\n"\\]+/gi,
  /(?<=(?:token|secret|passw(?:or)?d|passphrase|(?:api|private|secret|access)[_-]?key)\\?["']? ?[=:] ?\\?["']?)[^\s"'\\&,;]{4,}/gi,
  /(?<=:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
  /(?<=BEGIN [A-Z ]{0,20}PRIVATE KEY-----).*?(?=-----END|$)/gs,
];

function maskText(text: string, secrets: string[]): string {
  return LOOKS_SECRET.reduce((masked, pattern) => masked.replace(pattern, '***'), maskSecrets(text, secrets));
}

function mask(value: unknown, secrets: string[]): unknown {
  if (typeof value === 'string') return maskText(value, secrets);
  if (Array.isArray(value)) return value.map((item) => mask(item, secrets));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [name, SECRET_KEY.test(name) ? '***' : mask(inner, secrets)]),
  );
}

/** An event as the trace keeps it. Masking happens here, while the secrets are known. */
export function toStep(event: HostEvent, secrets: string[]): Step | undefined {
  if (event.type === 'text' || event.type === 'thinking' || event.type === 'compacting' || event.type === 'progress')
    return undefined;
  const at = Date.now();
  if (event.type !== 'result') return { ...(mask(event, secrets) as typeof event), at };
  // Cut after masking, or half of a secret could be left.
  return { ...event, text: shorten(maskText(event.text.slice(0, 50 * RESULT_KEPT), secrets), RESULT_KEPT), at };
}
