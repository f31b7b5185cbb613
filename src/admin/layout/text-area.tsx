import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Html } from '../../web/document.tsx';

export function TextArea({ text, ...attributes }: JSX.IntrinsicElements['textarea'] & { text: string }): Html {
  // HTML drops a line break that follows the tag, so the text's own first one needs another before it.
  return <textarea {...attributes}>{`\n${text}`}</textarea>;
}
