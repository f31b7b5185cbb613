/** Stands in the place of code, a URL or markup. No finding may hold it. */
export const MASK = '\uFFFC';

export function masked(source: string, spans: { start: number; end: number }[]): string {
  const pieces: string[] = [];
  let done = 0;
  for (const { start, end } of spans) {
    pieces.push(source.slice(done, start), source.slice(start, end).replace(/[^\n]+/g, MASK));
    done = end;
  }
  return pieces.join('') + source.slice(done);
}
