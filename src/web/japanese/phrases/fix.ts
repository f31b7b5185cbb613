export const FIX_PHRASES = {};
