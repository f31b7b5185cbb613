import { ENGLISH } from './messages/english.ts';

export const LANGUAGES = ['en', 'ja'] as const;
export type Language = (typeof LANGUAGES)[number];

export type MessageKey = keyof typeof ENGLISH;

/** The messages in one language. A translation that leaves out a key does not compile. */
export type Translation = Record<MessageKey, string>;

/** Plain data, so that it can be stored or sent between threads, and put into words where it is shown. */
export interface Message {
  key: MessageKey;
  args: Record<string, Argument>;
}

type Argument = string | number | Message;

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never;

/** One argument for each `{name}` in the key's English. */
export type ArgumentsOf<Key extends MessageKey> = Record<Placeholders<(typeof ENGLISH)[Key]>, Argument>;

export function message<Key extends MessageKey>(key: Key, args: ArgumentsOf<Key>): Message {
  return { key, args };
}

/** The key says what stands between two of them, which differs by language. */
export function joinMessages(key: 'sentences' | 'list.next', messages: Message[]): Message {
  return messages.reduce((earlier, next) => message(key, { earlier, next }));
}

export function formatMessage({ key, args }: Message, translation: Translation): string {
  return translation[key].replace(/\{(\w+)\}/g, (_, name: string) => {
    const argument = args[name];
    return typeof argument === 'object' ? formatMessage(argument, translation) : String(argument);
  });
}

/** For models, the command line and the log. */
export function inEnglish(given: Message): string {
  return formatMessage(given, ENGLISH);
}
