import { revealInvisibles } from '../../base/invisible.ts';

/** Untrusted text for a question, with hidden characters and cursor movements spelled out. */
export function visibleText(text: string): string {
  return revealInvisibles(text.replaceAll('\r\n', '\n')).replaceAll('\r', '<U+000D>');
}

/** The same for text that must stay on one line, such as a name. */
export function visibleLine(text: string): string {
  return visibleText(text).replaceAll('\n', '<U+000A>');
}
