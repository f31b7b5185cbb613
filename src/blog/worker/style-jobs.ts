/** Checking a text against the house style. */
export const STYLE_JOBS = {};
