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

/** The sources that were stopped on this thread. Until one finishes again, it gets hardly any time. */
const knownSlow = new Set<string>();

function timeFor({ wrong }: Term): number {
  if (!(wrong instanceof RegExp)) return ALL_MS;
  return knownSlow.has(wrong.source) ? SLOW_EXPRESSION_MS : EXPRESSION_MS;
}

function asHit({ term: { note }, ...place }: TermMatch): Hit {
  const said = note ? message('finding.term_note', { note: shorten(note, NOTE_LENGTH) }) : message('finding.term', {});
  return { ...place, message: said };
}

export function checkTerms(terms: Term[], text: string): { hits: Hit[]; slow: Term[]; isComplete: boolean } {
  const groups = [ALL_MS, EXPRESSION_MS, SLOW_EXPRESSION_MS].map((eachMs) => ({
    eachMs,
    members: terms.filter((term) => timeFor(term) === eachMs),
  }));
  const runs = groups.map(({ eachMs, members }) =>
    mapWithinTime(members, { eachMs, allMs: Math.min(ALL_MS, eachMs * 10) }, (term) => matchesOf(term, text)),
  );
  const results = new Map(runs.flatMap((run) => [...run.results]));
  const slow = runs.flatMap((run) => run.slow);
  for (const { wrong } of results.keys()) if (wrong instanceof RegExp) knownSlow.delete(wrong.source);
  for (const { wrong } of slow) if (wrong instanceof RegExp) knownSlow.add(wrong.source);
  return {
    hits: terms.flatMap((term) => results.get(term) ?? []).map(asHit),
    slow,
    isComplete: results.size + slow.length === terms.length,
  };
}
