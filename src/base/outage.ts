/** Something that the server depends on is away or full. The message is safe to show, and the cause goes to the log. */
export class Outage extends Error {
  override readonly name = 'Outage';
}
