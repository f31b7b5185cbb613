import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { importBlog } from '../../src/blog/transfer/import.ts';
import { scratchFolder } from './needs.ts';

export function folderWith(files, root = scratchFolder()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export const post = (matter = '', body = 'Words.\n') => `---\ntitle: Hello\n${matter}\n---\n${body}`;

export async function importInto({ blog }, files, options) {
  return importBlog(blog, typeof files === 'string' ? files : folderWith(files), options);
}
