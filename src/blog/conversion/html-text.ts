import { createParser } from '../markdown/parser.ts';

export const { escapeHtml } = createParser().utils;

/** An opening tag, without the attributes that are empty. */
export function tagWith(name: string, attributes: Record<string, string>): string {
  const given = Object.entries(attributes).filter(([, value]) => value);
  return `<${name}${given.map(([key, value]) => ` ${key}="${escapeHtml(value)}"`).join('')}>`;
}
