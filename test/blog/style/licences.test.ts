import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

// A package of rules can say MIT, and tell only in its README that its word lists are under another licence.
test('no bundled textlint rule has share-alike material', () => {
  const notices = readFileSync('dist/NOTICES.txt', 'utf8');
  const rules = Array.from(notices.matchAll(/^===== (\S*textlint-rule\S*) \S+ \((.*)\)/gm), ([, name, licence]) => {
    const readme = `node_modules/${name}/README.md`;
    return { name, licence, isShareAlike: existsSync(readme) && /BY-SA|GPL/.test(readFileSync(readme, 'utf8')) };
  });
  expect(rules.map(({ name }) => name)).toContain('textlint-rule-no-hankaku-kana');
  expect(rules.filter(({ licence, isShareAlike }) => licence !== 'MIT' || isShareAlike)).toEqual([]);
});
