import type { checkStyle } from '../style/check.ts';
import type { PrhFile } from '../style/prh/files.ts';
import type { withPrhTerms } from '../style/terms/merging.ts';

/** Checking a text against the house style. Each loads its code when it first runs, so that a thread starts quickly. */
export const STYLE_JOBS = {
  checkStyle: async (...input: Parameters<typeof checkStyle>) =>
    (await import('../style/check.ts')).checkStyle(...input),
  readPrhFiles: async (files: PrhFile[]) => (await import('../style/prh/files.ts')).readPrhFiles(files),
  refuseContradictions: async (list: string, savedList: string) =>
    (await import('../style/terms/merging.ts')).refuseContradictions(list, savedList),
  withPrhTerms: async (...input: Parameters<typeof withPrhTerms>) =>
    (await import('../style/terms/merging.ts')).withPrhTerms(...input),
};
