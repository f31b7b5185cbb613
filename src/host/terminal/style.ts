import { styleText } from 'node:util';

export type Look = 'bold' | 'dim' | 'italic' | 'underline' | 'strikethrough' | 'red' | 'green' | 'yellow' | 'cyan';

export type Paint = (look: Look, text: string) => string;

export function painterFor(stream: NodeJS.WriteStream): Paint {
  const hasColours = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return (look, text) => (hasColours ? styleText(look, text, { validateStream: false }) : text);
}

/** For what goes to stderr, which is all but the answer. */
export const paint: Paint = painterFor(process.stderr);
