import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../src/blog/articles/text/edits.ts';
import { Failure } from '../../src/client/failures/failure.ts';
import { loadServers } from '../../src/host/config/load.ts';
import { startBlog } from '../support/blog.ts';
import { onEachDatabase, scratchFolder } from '../support/needs.ts';

const SEED = { seed: 9 };
const mixOf = (...pieces) =>
  fc
    .array(fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 3 }, fc.string({ unit: 'binary', maxLength: 3 })))
    .map((parts) => parts.join(''));

onEachDatabase((database) => {
  test('any cursor or query gives a page or a refusal, never a failure', async () => {
    const { client, published, reader, logLines } = await startBlog({ database });
    await published({ topics: ['Go'] });
    const key = fc.oneof(fc.jsonValue(), fc.constantFrom(1, 0, -1, 2 ** 31, 1e300, '\0', '\ud800', 'go'));
    const forged = fc
      .tuple(fc.constantFrom('articles', 'topics', 'revisions of 1'), key)
      .map((parts) => Buffer.from(JSON.stringify(parts)).toString('base64url'));
    const query = mixOf(
      '"',
      "'",
      '*',
      '%',
      '_',
      '\\',
      '(',
      ' OR ',
      'NEAR',
      '\0',
      '\ud800',
      '\u3099',
      '¨',
      ' ',
      '認',
      'words',
      '{',
      ':',
    );
    const property = fc.asyncProperty(fc.oneof(forged, fc.string()), query, async (cursor, query) => {
      for (const [name, input] of [
        ['list_articles', { cursor }],
        ['list_topics', { cursor }],
        ['list_revisions', { id: 1, cursor }],
        ['list_articles', { query, topic: query.slice(3) }],
      ]) {
        const { _meta } = await client.callTool({ name, arguments: input });
        expect(_meta?.['ringi/cause']).not.toBe('unexpected');
      }
      const text = encodeURIComponent(query.toWellFormed());
      expect(await reader.status(`/search?q=${text}`)).toBe(200);
      for (const path of [`/topics/x${text}`, `/authors/x${text}`, `/x${text}`])
        expect(await reader.status(path)).toBe(404);
    });
    await fc.assert(property, { ...SEED, numRuns: 100 });
    expect(logLines.join()).not.toContain('unexpected error');
  });
});

test('edits do what a plain search and splice would, or are refused', () => {
  const text = (minLength) =>
    fc.string({ unit: fc.constantFrom('a', 'b', '$&', '\n'), minLength, maxLength: minLength ? 3 : 12 });
  const property = fc.property(
    text(0),
    fc.array(fc.record({ old_text: text(1), new_text: text(0) }), { maxLength: 3 }),
    (body, edits) => {
      const expected = edits.reduce((current, { old_text, new_text }) => {
        const at = current?.indexOf(old_text) ?? -1;
        return at >= 0 && at === current.lastIndexOf(old_text) ? current.replace(old_text, () => new_text) : undefined;
      }, body);
      if (expected === undefined) expect(() => applyEdits(body, edits)).toThrow('No edit was applied');
      else expect(applyEdits(body, edits).body).toBe(expected);
    },
  );
  fc.assert(property, { ...SEED, numRuns: 3000 });
});

test("any config file gives servers or a finding in the config's own words", async () => {
  const folder = scratchFolder();
  const word = mixOf('$', '{', '}', 'A', ':-', 'input:', 'env:', 'http://127.0.0.1/', ' ', '\0');
  const value = fc.oneof(word, fc.array(word), fc.dictionary(word, word), fc.jsonValue({ maxDepth: 2 }));
  const entry = fc.dictionary(
    fc.constantFrom(
      'command',
      'args',
      'env',
      'url',
      'type',
      'headers',
      'cwd',
      'oauth',
      'tools',
      'timeout',
      '__proto__',
    ),
    value,
    { maxKeys: 3 },
  );
  const shaped = fc
    .tuple(fc.constantFrom('mcpServers', 'servers'), fc.dictionary(word, fc.oneof(entry, value), { maxKeys: 2 }))
    .map(([key, servers]) => JSON.stringify({ [key]: servers }));
  const broken = mixOf(
    '{',
    '}',
    '[',
    ']',
    '"mcpServers"',
    '[mcp_servers.a]\n',
    'command = "a"\n',
    ':',
    ',',
    '"',
    '//',
    '/*',
    '\n',
    '\uFEFF',
    '=',
  );
  const property = fc.asyncProperty(
    fc.oneof(fc.tuple(fc.constant('a.json'), shaped), fc.tuple(fc.constantFrom('a.json', 'a.toml'), broken)),
    async ([name, text]) => {
      const file = join(folder, name);
      writeFileSync(file, text);
      const servers = await loadServers({ file }).catch((error) =>
        error instanceof Failure ? [] : Promise.reject(error),
      );
      for (const { config, findings } of servers) {
        expect(config ?? findings[0]).toBeDefined();
        for (const { layer, message } of findings)
          expect([layer, message]).toEqual(['config', expect.stringContaining(name)]);
      }
    },
  );
  await fc.assert(property, { ...SEED, numRuns: 1000 });
});
