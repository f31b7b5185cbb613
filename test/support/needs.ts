import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { describe, inject } from 'vitest';
import { INSTALL } from './programs.ts';

export const programs = inject('programs');

export function describeWith(program, title, suite) {
  const isMissing = !programs[program];
  describe.skipIf(isMissing)(isMissing ? `${title} (needs: ${INSTALL[program]})` : title, suite);
}

export function onEachDatabase(suite) {
  describe('on SQLite', () => suite('sqlite'));
  describeWith('postgres', 'on PostgreSQL', () => suite('postgres'));
}

export function scratchFolder() {
  return mkdtempSync(join(inject('scratch'), 'case-'));
}
