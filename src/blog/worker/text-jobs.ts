import { applyEdits } from '../articles/text/edits.ts';

/** Finding and replacing text. */
export const TEXT_JOBS = { applyEdits };
