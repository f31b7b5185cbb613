/** In characters, but for the count of terms and the bytes. */
export const STYLE_LIMITS = {
  /** So that the guide holds them whole, with room left for terms. */
  rules: 3000,
  terms: 300_000,
  termCount: 5000,
  termLine: 2000,
  prhBytes: 1_000_000,
};
