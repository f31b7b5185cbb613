// How Ringi's gateway and Ringi's client recognize each other.

/** The gateway's name in `serverInfo`. */
export const GATEWAY_NAME = 'ringi-gateway';

/** The key in a result's `_meta` that tells where a held call stands. */
export const APPROVAL_META_KEY = 'ringi/approval';
