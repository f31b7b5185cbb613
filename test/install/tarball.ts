import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Packs the checkout once for all tests. Packing builds `dist/` anew, so two must not do it at once. */
export default function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), 'ringi-tarball-'));
  execFileSync('npm', ['pack', '--pack-destination', folder], { stdio: 'pipe' });
  provide('tarball', join(folder, readdirSync(folder)[0]));
  return () => rmSync(folder, { recursive: true });
}
