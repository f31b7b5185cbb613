// What two imports of one post can have in common.
import { posix } from 'node:path';
import { sha256 } from '../../base/secrets.ts';
import type { ImportRecord } from './queries.ts';

export type Identity = Pick<ImportRecord, 'source' | 'post_key' | 'title' | 'body_hash' | 'date'>;

/** Gives nothing if the post lacks a part of it. */
export type Sign = (identity: Identity) => string | undefined;

export const hashOfBody = (body: string): string => sha256(body.replaceAll('\r', ''));
const EMPTY_BODY = hashOfBody('');

const sign = (...parts: (string | null)[]): string | undefined => (parts.includes(null) ? undefined : parts.join('\n'));

/** Zenn and Qiita give an id only once. Those of an export file are one blog's own. */
export const SERVICES = ['zenn', 'qiita'];
export const serviceOf = ({ post_key }: Identity): string | undefined =>
  SERVICES.find((service) => post_key?.startsWith(`${service}:`));

/** Without its folder, its date and its extension. A page bundle goes by its folder. */
export const nameOf = (source: string): string =>
  posix.parse(source.replace(/\/index(?=\.[^/]+$)/, '')).name.replace(/^\d{4}-\d\d?-\d\d?-/, '');

export const sameFile: Sign = ({ source }) => source;
export const sameIdOnService: Sign = (one) => serviceOf(one) && sign(one.post_key);
export const sameBody: Sign = ({ body_hash }) => (body_hash === EMPTY_BODY ? undefined : body_hash);
export const sameText: Sign = ({ title, body_hash }) => sign(title, body_hash);
export const sameTitle: Sign = ({ title }) => title;
export const sameTitleAndDate: Sign = ({ title, date }) => sign(title, date);
export const sameUndatedTitle: Sign = ({ title, date }) => (date ? undefined : title);
export const sameKeyAndBody: Sign = ({ post_key, body_hash }) => sign(post_key, body_hash);
export const sameKeyAndDate: Sign = ({ post_key, date }) => sign(post_key, date);
export const sameKeyAndTitle: Sign = ({ post_key, title }) => sign(post_key, title);
export const sameFileAndTitle: Sign = ({ source, title }) => sign(source, title);
export const sameNameAndTitle: Sign = ({ source, post_key, title }) =>
  post_key ? undefined : sign(nameOf(source), title);
