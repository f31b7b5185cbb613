import type { STYLE } from '../../../base/messages/style.ts';

export const STYLE_MESSAGES: Record<keyof typeof STYLE, string> = {};
