// A site's own shortcodes are Go templates. They are read, and never run.
import type { Call } from './known-tags.ts';

// What is never closed runs to the end, so that nothing is scanned twice.
const ACTION = /\{\{-?(.*?)(?:-?\}\}|$)/gs;
const GO_COMMENT = /\{\{-?\s*\/\*.*?(?:\*\/\s*-?\}\}|$)/gs;
const HTML_COMMENT = /<!--.*?(?:-->|$)/gs;

const ONLY_IN_DEVELOPMENT = /IsServer|IsProduction|IsDevelopment|Environment|BuildDrafts/;
/** An argument or the content, with filters that change nothing here. */
const PLAIN_VALUE =
  /^(?:\(?\$?\.Get "?(?<key>[\w-]+)"?\)?|\$?\.Inner(?:Deindent)?)(?:\s*\|\s*(?:safe\w+|markdownify|relURL|absURL|\$?\.Page\.RenderString))*$/;

export function showsContent(template: string): boolean {
  const visible = template.replace(GO_COMMENT, '').replace(HTML_COMMENT, '');
  const actions = Array.from(visible.matchAll(ACTION), ([, action = '']) => action.trim());
  if (actions.some((action) => ONLY_IN_DEVELOPMENT.test(action))) return false;
  // Hugo wants a shortcode with content to mention `.Inner`, so one that hides it tests it, or assigns it to nothing.
  const mentions = new Map<string, number>();
  for (const variable of actions.join(' ').match(/\$\w*/g) ?? [])
    mentions.set(variable, (mentions.get(variable) ?? 0) + 1);
  const isUsed = (variable: string): boolean => (mentions.get(variable) ?? 0) > 1;
  return actions.some((action) => {
    const variable = /^(\$\w*)\s*:?=/.exec(action)?.[1];
    return action.includes('.Inner') && !action.startsWith('if ') && (!variable || isUsed(variable));
  });
}

/** The template's output, if all that it does is put arguments and content in place. */
export function fillTemplate(template: string, { get, content }: Call): string | undefined {
  let isPlain = true;
  const output = template.replace(GO_COMMENT, '').replace(ACTION, (_, action: string) => {
    const value = PLAIN_VALUE.exec(action.trim());
    const key = value?.groups?.key?.toLowerCase();
    isPlain &&= !!value;
    if (key) return get(/^\d+$/.test(key) ? Number(key) : key);
    return content.includes('\n') ? `\n\n${content}\n\n` : content;
  });
  return isPlain ? output.trim() : undefined;
}
