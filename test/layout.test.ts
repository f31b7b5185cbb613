import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from './support/needs.ts';

const FORBIDDEN = [
  ['base', '../db/store.ts'],
  ['db/migrations', '../../blog/blog.ts'],
  ['audit', '../accounts/tokens/allowance.ts'],
  ['audit', '../blog/publishing/public-version.ts'],
  ['accounts/people', '../../approvals/queries.ts'],
  ['accounts', '../blog/blog.ts'],
  ['approvals', '../blog/articles/drafts.ts'],
  ['approvals', '../base/refusal.ts', 'EnglishRefusal'],
  ['web', '../blog/blog.ts'],
  ['guard/http', '../../accounts/accounts.ts'],
  ['client/config', '../../host/home.ts'],
  ['host/loop', '../../blog/blog.ts'],
  ['host/loop', '../terminal/screen.ts'],
  ['servers/files', '../issues/github.ts'],
  ['blog/articles', '../../admin/routes.tsx'],
  ['blog/articles', '../../gateway/rules.ts'],
  ['blog/articles', '../tools/context.ts'],
  ['blog/markdown/rules', '../../articles/content.ts'],
  ['blog/site', '../articles/queries/articles.ts'],
  ['blog/tools', '../../approvals/decisions.ts'],
  ['blog/tools', '../publishing/transitions.ts'],
  ['blog/tools', '../publishing/requests/request-queries.ts'],
  ['blog/tools', '../articles/add-revision.ts'],
  ['blog/transfer', '../../db/store.ts'],
  ['admin/articles', '../../audit/change.ts'],
  ['admin/articles', '../../blog/images/queries.ts'],
  ['admin/articles', '../../blog/site/pages/layout.tsx'],
  ['admin/articles', '../../blog/publishing/transitions.ts'],
  ['gateway/calls', '../../blog/blog.ts'],
  ['gateway/servers', '../../host/home.ts'],
  ['gateway/calls', '../../approvals/decisions.ts'],
  ['gateway/tools', '../servers/sending.ts'],
  ['gateway/tools', '../calls/queries.ts'],
  ['gateway/tools', '../pins/accepting.ts'],
  ['admin/gateway', '../../gateway/servers/sending.ts'],
  ['admin/gateway', '../../client/connection.ts'],
  ['admin/approvals', '../../gateway/gateway.ts'],
  ['admin/approvals', '../../blog/blog.ts'],
  ['admin/approvals', '../articles/list.tsx'],
  ['server', '../host/home.ts'],
  ['server', '../approvals/queries.ts'],
  ['cli', '../db/open.ts'],
];

test('the linter refuses each import that runs the wrong way', () => {
  const folder = scratchFolder();
  const config = { ...JSON.parse(readFileSync('biome.json', 'utf8')), $schema: undefined, vcs: undefined };
  writeFileSync(join(folder, 'biome.json'), JSON.stringify(config));
  const files = FORBIDDEN.map(([from, target, name = 'anything'], index) => {
    const file = join(folder, 'src', from, `case-${index}.ts`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `import { ${name} } from '${target}';`);
    return `case-${index}.ts`;
  });
  const lint = ['lint', '--only=style/noRestrictedImports', '--reporter=github', '--max-diagnostics=none'];
  const biome = resolve('node_modules/@biomejs/biome/bin/biome');
  const { stdout } = spawnSync(process.execPath, [biome, ...lint], { cwd: folder, env: {}, encoding: 'utf8' });
  expect(FORBIDDEN.filter((_, index) => !stdout.includes(files[index]))).toEqual([]);
});
