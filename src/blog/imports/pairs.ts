import { areNear, type Candidate, type FindCandidates, type Step, timeOf } from './candidates.ts';
import type { ImportRecord } from './queries.ts';

export interface Pairs {
  bySource: Map<string, ImportRecord>;
  unpaired: Set<ImportRecord>;
}

/** Pairs off posts and records, by one step after another. Each record takes the first free post that fits it. */
export function pairOff(findCandidates: FindCandidates, records: ImportRecord[], steps: Step[]): Pairs {
  const bySource = new Map<string, ImportRecord>();
  const unpaired = new Set(records);
  const isFree = ({ post }: Candidate): boolean => !bySource.has(post.source);
  /** Where each group's first free post is, so that no record goes over the paired ones again. */
  const starts = new Map<Candidate[], number>();

  function firstIn(group: Candidate[], fits: (candidate: Candidate) => boolean): Candidate | undefined {
    let start = starts.get(group) ?? 0;
    while (start < group.length && !isFree(group[start] as Candidate)) start++;
    starts.set(group, start);
    for (let at = start; at < group.length; at++) {
      const candidate = group[at] as Candidate;
      if (fits(candidate) && isFree(candidate)) return candidate;
    }
    return undefined;
  }

  function firstFor(step: Step, record: ImportRecord): Candidate | undefined {
    const wanted = step.nearInTime ? timeOf(record) : undefined;
    const fits = ({ post, time }: Candidate): boolean =>
      areNear(time, wanted) && (step.accepts?.(post, record) ?? true);
    const firsts = findCandidates(step, record).flatMap((group) => firstIn(group, fits) ?? []);
    return firsts.sort((a, b) => a.order - b.order)[0];
  }

  for (const step of steps) {
    for (const record of unpaired) {
      const found = (step.records?.(record) ?? true) && firstFor(step, record);
      if (!found) continue;
      bySource.set(found.post.source, record);
      unpaired.delete(record);
    }
  }
  return { bySource, unpaired };
}
