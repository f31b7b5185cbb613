export const STYLE_PHRASES = {};
