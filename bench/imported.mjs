import { execFileSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ADMIN, emptyLocation, flagsOf } from './blogs.mjs';
import { RINGI, scratch } from './processes.mjs';

const THREE_DAYS = 3 * 86_400_000;

/** A blog made by the commands alone, with articles published three days apart. `files` lie beside them. */
export async function importedBlog(articles, postgres, files = {}) {
  const folder = mkdtempSync(join(scratch, 'articles-'));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
  for (const [index, { body, ...fields }] of articles.entries()) {
    const date = new Date(Date.UTC(2020, 0) + index * THREE_DAYS);
    const head = Object.entries({ ...fields, date, published: true }).map(
      ([key, value]) => `${key}: ${JSON.stringify(value)}\n`,
    );
    writeFileSync(join(folder, `${fields.slug}.md`), `---\n${head.join('')}---\n${body}`);
  }
  const location = await emptyLocation(postgres);
  const flags = flagsOf(location);
  const options = {
    env: { HOME: scratch },
    input: ADMIN.password,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 2 ** 26,
  };
  const ringi = (...words) => execFileSync(process.execPath, [RINGI, ...words, ...flags], options);
  ringi('admin', 'add', ADMIN.email, '--password-stdin');
  const imported = JSON.parse(ringi('import', folder, '--json')).articles;
  const live = imported.filter(({ status }) => status === 'published').map(({ source }) => source.replace('.md', ''));
  return { ...location, flags, live, token: ringi('token', 'add', ADMIN.email).trim() };
}
