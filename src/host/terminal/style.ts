import { styleText } from 'node:util';

export type Style = 'bold' | 'dim' | 'italic' | 'underline' | 'strikethrough' | 'red' | 'green' | 'yellow' | 'cyan';

export type Paint = (style: Style, text: string) => string;

export function painterFor(stream: NodeJS.WriteStream): Paint {
  const hasColours = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return (style, text) => (hasColours ? styleText(style, text, { validateStream: false }) : text);
}

/** For what goes to stderr, which is everything except the answer. */
export const paint: Paint = painterFor(process.stderr);
