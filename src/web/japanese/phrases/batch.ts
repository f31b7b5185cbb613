export const BATCH_PHRASES = {};
