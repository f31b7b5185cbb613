/** ISO 8601 in UTC with milliseconds, which sorts as text on both databases. */
export type Instant = string;
