import { z } from 'zod';
import { EnglishRefusal } from '../../base/refusal.ts';
import { RESULT_CHARACTERS } from '../../base/result-size.ts';
import { quote } from '../../base/text.ts';
import { READS_ONLY } from '../../guard/definitions.ts';
import { kindOf } from './folder.ts';
import { cursor, defineTool, fromCursor, path, toCursor } from './inputs.ts';

export const listFiles = defineTool({
  name: 'list_files',
  title: 'List files',
  description:
    'Returns the `entries` of a folder by name, with their kind, size and time of change, and `next_cursor`. Use it to find a path. To find text inside files, use search_files.',
  input: z.strictObject({
    path: path.default('').describe('A folder, relative to the one that is served. Default: that one.'),
    recursive: z.boolean().default(false).describe('Whether to go into folders. Default: false.'),
    cursor,
  }),
  hints: READS_ONLY,
  async run(input, folder) {
    const start = await folder.find(input.path);
    if (!start.stats.isDirectory())
      throw new EnglishRefusal(`${quote(input.path)} is a ${kindOf(start.stats)}, not a folder.`);
    const entries: object[] = [];
    let charactersLeft = RESULT_CHARACTERS - 500;
    for await (const { path, stats } of folder.walk(start, input.recursive, fromCursor(input.cursor)[0])) {
      const entry = {
        path,
        kind: kindOf(stats),
        ...(stats.isFile() && { size: stats.size }),
        modified: stats.mtime.toISOString(),
      };
      charactersLeft -= JSON.stringify(entry).length + 1;
      if (charactersLeft < 0 && entries.length) return { entries, next_cursor: toCursor(path) };
      entries.push(entry);
    }
    return { entries, next_cursor: null };
  },
});
