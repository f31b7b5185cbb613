import { message } from '../../../base/message.ts';
import { shorten } from '../../../base/text.ts';
import type { Hit } from '../hit.ts';
import { matchesOf, type TermMatch } from './matching.ts';
import type { Term } from './term.ts';
import { mapWithinTime } from './time-limit.ts';

const ALL_MS = 1000;
const EXPRESSION_MS = 150;
const SLOW_EXPRESSION_MS = 10;
const NOTE_LENGTH = 100;
/** An expression may match every character, and each match takes memory. */
const MAX_MATCHES = { each: 1000, all: 50_000 };

/** The sources that were stopped on this thread. Until one finishes again, it gets hardly any time. */
const knownSlow = new Set<string>();

function timeFor({ wrong }: Term): number {
  if (!(wrong instanceof RegExp)) return ALL_MS;
  return knownSlow.has(wrong.source) ? SLOW_EXPRESSION_MS : EXPRESSION_MS;
}

export function asHit({ term: { note }, ...place }: TermMatch): Hit {
  const said = note ? message('finding.term_note', { note: shorten(note, NOTE_LENGTH) }) : message('finding.term', {});
  return { ...place, message: said };
}

export interface TermResults {
  matches: TermMatch[];
  slow: Term[];
  /** False if the time ran out. */
  isComplete: boolean;
  /** Whether there were more matches than are kept. */
  isCut: boolean;
}

export function checkTerms(terms: Term[], text: string): TermResults {
  let [room, isCut] = [MAX_MATCHES.all, false];
  function matchesWithinRoom(term: Term): TermMatch[] {
    // Every term keeps a first match, so that none is hidden by a greedy one.
    const limit = Math.max(1, Math.min(room, MAX_MATCHES.each));
    const matches = matchesOf(term, text, limit + 1);
    isCut ||= matches.length > limit;
    room -= matches.length;
    return matches.slice(0, limit);
  }

  const groups = [ALL_MS, EXPRESSION_MS, SLOW_EXPRESSION_MS].map((eachMs) => ({
    eachMs,
    members: terms.filter((term) => timeFor(term) === eachMs),
  }));
  const runs = groups.map(({ eachMs, members }) =>
    mapWithinTime(members, { eachMs, allMs: Math.min(ALL_MS, eachMs * 10) }, matchesWithinRoom),
  );
  const results = new Map(runs.flatMap((run) => [...run.results]));
  const slow = runs.flatMap((run) => run.slow);
  for (const { wrong } of results.keys()) if (wrong instanceof RegExp) knownSlow.delete(wrong.source);
  for (const { wrong } of slow) if (wrong instanceof RegExp) knownSlow.add(wrong.source);
  return {
    matches: terms.flatMap((term) => results.get(term) ?? []),
    isCut,
    slow,
    isComplete: results.size + slow.length === terms.length,
  };
}
