import type { Token } from 'markdown-it';

/** What a reader reads of a token. */
export function textOf({ type, content, children }: Token): string {
  if (type === 'inline') return (children ?? []).map(textOf).join('');
  if (type.endsWith('break')) return ' ';
  return /^(text|emoji|code_inline|fence|code_block|math_.*)$/.test(type) ? content : '';
}
