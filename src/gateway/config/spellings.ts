// How a credential looks when a server puts it into JSON or a URL. Each language escapes other characters.
import { SHORTEST_SECRET } from '../../client/secrets.ts';

function hexOf(character: string, digits: number): string {
  return character.charCodeAt(0).toString(16).padStart(digits, '0');
}

function inJson(secret: string): string[] {
  const inLowerCase = (character: string): string => `\\u${hexOf(character, 4)}`;
  const inUpperCase = (character: string): string => `\\u${hexOf(character, 4).toUpperCase()}`;
  const javaScript = JSON.stringify(secret).slice(1, -1);
  const python = javaScript.replace(/[^ -~]/g, inLowerCase);
  const php = python.replaceAll('/', '\\/');
  const go = javaScript.replace(/[<>&]/g, inLowerCase);
  const gson = javaScript.replace(/[<>&=']/g, inLowerCase);
  const dotNet = javaScript.replaceAll('\\"', inUpperCase('"')).replace(/[<>&'+`]|[^ -~]/g, inUpperCase);
  return [javaScript, python, php, go, gson, dotNet];
}

function inUrl(secret: string): string[] {
  const javaScript = encodeURIComponent(secret.toWellFormed());
  const rfc3986 = javaScript.replace(/[!'()*]/g, (character) => `%${hexOf(character, 2).toUpperCase()}`);
  const python = rfc3986.replaceAll('%2F', '/');
  const form = rfc3986.replaceAll('%20', '+');
  const dotNet = javaScript.replaceAll('%20', '+').replace(/%../g, (escaped) => escaped.toLowerCase());
  return [javaScript, rfc3986, python, form, dotNet];
}

/** For most credentials, these are all the same. */
export function spellingsOf(secret: string): string[] {
  return secret.length < SHORTEST_SECRET ? [] : [secret, ...inJson(secret), ...inUrl(secret)];
}
