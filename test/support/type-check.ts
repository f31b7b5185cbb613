import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { scratchFolder } from './needs.ts';

/** What the project's type checker says of a module. `@/` stands for the source folder. */
export function typeErrorsIn(source) {
  const folder = scratchFolder();
  const config = {
    extends: resolve('tsconfig.json'),
    compilerOptions: { typeRoots: [resolve('node_modules/@types')] },
    include: ['check.mts', resolve('src/**/*.d.ts')],
  };
  writeFileSync(join(folder, 'check.mts'), source.replaceAll("'@/", `'${resolve('src')}/`));
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  const tsc = [resolve('node_modules/typescript/bin/tsc'), '--project', folder];
  const { stdout, stderr } = spawnSync(process.execPath, tsc, { env: {}, encoding: 'utf8' });
  return stdout + stderr;
}
