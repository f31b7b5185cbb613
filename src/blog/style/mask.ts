/** Stands in the place of code, a URL or markup. No finding may hold it. */
export const MASK = '\uFFFC';
