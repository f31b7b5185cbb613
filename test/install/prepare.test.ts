import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { VERSION } from '../../src/base/package.ts';
import { ringi } from '../support/command.ts';
import { scratchFolder } from '../support/needs.ts';
import { CHECKOUT, GIT_URL, npm } from './npm.ts';

test('`npm ci --omit=dev` builds a checkout, and leaves no dev dependency in it', async () => {
  const clone = scratchFolder();
  execFileSync('git', ['clone', '--quiet', CHECKOUT, clone], { stdio: 'pipe' });
  await npm(['ci', '--omit=dev'], clone);
  expect(['sharp', 'esbuild'].filter((name) => existsSync(join(clone, 'node_modules', name)))).toEqual(['sharp']);
  expect((await ringi(['--version'], { installed: join(clone, 'dist/cli/main.js') })).stdout).toBe(`${VERSION}\n`);
});

test.skipIf(Number.parseInt(await npm(['--version']), 10) >= 12)(
  'before npm 12, a global install from git names the flag that it lacks',
  async () => {
    await expect(npm(['install', '--global', '--prefix', scratchFolder(), GIT_URL])).rejects.toThrow('--install-links');
  },
);
