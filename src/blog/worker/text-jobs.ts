import { findBrokenLinks } from '../articles/replacing/anchors.ts';
import { rewriteContent } from '../articles/replacing/rewrite.ts';
import { applyEdits } from '../articles/text/edits.ts';
import { describeDifference } from '../articles/text/revision-difference.ts';
import { findLiveMatches } from '../search/live-matches.ts';
import { findMatches } from '../search/matches.ts';

/** Finding and replacing text. */
export const TEXT_JOBS = {
  applyEdits,
  describeDifference,
  findLiveMatches,
  findMatches,
  rewriteContent,
  findBrokenLinks,
};
