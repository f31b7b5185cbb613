/** The lines that may be headings, which are all that `findHeading` needs of a body. */
export function headingLinesOf(body: string): string {
  return (body.match(/^#{1,6} .{1,1000}/gm) ?? []).join('\n');
}
