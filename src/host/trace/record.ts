import { shorten } from '../../base/text.ts';
import { maskSecrets } from '../config/server.ts';
import type { HostEvent } from '../events.ts';
import { isObject } from '../json.ts';

export type Step = Exclude<HostEvent, { type: 'text' | 'thinking' | 'progress' }> & {
  /** When it ended, in milliseconds since 1970. */
  at: number;
};

const RESULT_KEPT = 200;
const SECRET_KEY =
  /^(.*[_-])?(authorization|token|secret|passw(or)?d|credentials?|cookie|api[_-]?key|private[_-]?key)$|[a-z](Token|Secret|Password)$/i;
const LOOKS_SECRET = [
  /\b(?:gh[pousr]_|github_pat_|glpat-|sk-|xox[abprs]-|ringi_|AIza|AKIA)[\w-]{12,}/g,
  /\beyJ[\w-]{8,2000}\.[\w-]+\.[\w-]*/g,
  /(?<=\bBearer )[\w.~+/=-]{8,}/g,
  /(?<=(?:token|secret|passw(?:or)?d|api[_-]?key)\\?["']? ?[=:] ?\\?["']?)[^\s"'\\&,;]{4,}/gi,
  /(?<=:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
  /(?<=PRIVATE KEY-----)[^-]+/g,
];

function mask(value: unknown, secrets: string[], key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => mask(item, secrets, key));
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, mask(inner, secrets, name)]));
  if (typeof value !== 'string') return value;
  return SECRET_KEY.test(key)
    ? '***'
    : LOOKS_SECRET.reduce((text, pattern) => text.replace(pattern, '***'), maskSecrets(value, secrets));
}

/** An event as the trace keeps it. Masking happens here, while the secrets are known. */
export function toStep(event: HostEvent, secrets: string[]): Step | undefined {
  if (event.type === 'text' || event.type === 'thinking' || event.type === 'progress') return undefined;
  const at = Date.now();
  if (event.type !== 'result') return { ...(mask(event, secrets) as typeof event), at };
  // Cut after masking, or half of a secret could be left.
  return { ...event, text: shorten(mask(event.text.slice(0, 50 * RESULT_KEPT), secrets) as string, RESULT_KEPT), at };
}
