import { z } from 'zod';
import { EnglishRefusal } from '../../base/refusal.ts';
import { toolsFor } from '../../guard/definitions.ts';
import type { Folder } from './folder.ts';
import { ENCODINGS } from './text-window.ts';

export const defineTool = toolsFor<Folder>();

export const path = z.string().max(4096);
export const cursor = z
  .string()
  .max(20_000)
  .optional()
  .describe('next_cursor from the previous call, with the same other arguments.');
export const encoding = z.enum(ENCODINGS).default('utf-8').describe('utf-8 (default), shift_jis or euc-jp.');

/** A file's path, with a byte offset and a line number in it. */
const POSITION = z.tuple([z.string(), z.int().min(0), z.int().min(1)]);

export function toCursor(file: string, offset = 0, line = 1): string {
  return Buffer.from(JSON.stringify([file, offset, line])).toString('base64url');
}

export function fromCursor(text: string | undefined): z.output<typeof POSITION> {
  if (!text) return ['', 0, 1];
  try {
    return POSITION.parse(JSON.parse(Buffer.from(text, 'base64url').toString()));
  } catch {
    throw new EnglishRefusal('The cursor is not one that this server gave out. Leave it out to start again.');
  }
}
