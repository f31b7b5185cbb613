import { z } from 'zod';
import { matchesGlob } from '../../base/glob.ts';
import { Refusal } from '../../base/refusal.ts';
import { RESULT_CHARACTERS } from '../../base/result-size.ts';
import { counted, fold, shorten } from '../../base/text.ts';
import { READS_ONLY } from '../../guard/definitions.ts';
import { cursor, defineTool, encoding, fromCursor, path, toCursor } from './inputs.ts';
import { scan } from './scan.ts';

/** Well within what clients wait for a call. */
const SECONDS_PER_CALL = 10;

export const searchFiles = defineTool({
  name: 'search_files',
  title: 'Search in files',
  description:
    'Returns the lines that hold a text, as `matches` with their path, line and byte offset. Pass that offset to read_file to see what follows. While `next_cursor` is not null there is more to search, even if nothing was found yet. It does not search file names: use list_files for those.',
  input: z.strictObject({
    query: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .regex(/^[^\n]*$/, 'give one line')
      .describe('Literal text on one line, 1 to 200 characters. Case and width are ignored.'),
    path: path.default('').describe('A file or folder to search in. Default: all that is served.'),
    name: z.string().max(200).default('*').describe('Only files whose name matches this, such as *.log.'),
    encoding,
    cursor,
  }),
  hints: READS_ONLY,
  async run(input, folder, signal) {
    const start = await folder.find(input.path);
    const [fromPath, fromOffset, fromLine] = fromCursor(input.cursor);
    const deadline = performance.now() + SECONDS_PER_CALL * 1000;
    const matches: object[] = [];
    let charactersLeft = RESULT_CHARACTERS - 500;
    let skipped = 0;
    const invalid = new Set<string>();

    /** Returns a cursor if it had to stop early. */
    const searchIn = (path: string): Promise<string | undefined> =>
      folder.read(path, async (file) => {
        const from = path === fromPath ? { offset: fromOffset, line: fromLine } : { offset: 0, line: 1 };
        for await (const { text, offset, line } of scan(file, fold(input.query), from, input.encoding, () =>
          invalid.add(path),
        )) {
          signal.throwIfAborted();
          const match = text && { path, line, offset, text };
          if (match) charactersLeft -= JSON.stringify(match).length + 1;
          if (charactersLeft < 0 || (!match && performance.now() > deadline)) return toCursor(path, offset, line);
          if (match) matches.push(match);
        }
        return undefined;
      });

    const result = (next: string | undefined): Record<string, unknown> => ({
      matches,
      next_cursor: next ?? null,
      ...(skipped && { note: `Skipped ${counted(skipped, 'binary or unreadable file')}.` }),
      ...(invalid.size && {
        warning: `Not valid ${input.encoding}, so matches may be missing: ${shorten([...invalid].join(', '), 200)}. Try another encoding.`,
      }),
    });

    if (!start.stats.isDirectory()) return result(await searchIn(start.path));
    let next: string | undefined;
    for await (const { path, stats } of folder.walk(start, true, fromPath)) {
      signal.throwIfAborted();
      if (performance.now() > deadline) next = toCursor(path);
      else if (stats.isFile() && matchesGlob(input.name, path.slice(path.lastIndexOf('/') + 1))) {
        next = await searchIn(path).catch((error) =>
          error instanceof Refusal ? void skipped++ : Promise.reject(error),
        );
      }
      if (next) break;
    }
    return result(next);
  },
});
