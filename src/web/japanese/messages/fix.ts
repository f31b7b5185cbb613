import type { FIXES } from '../../../base/messages/fixes.ts';

export const FIX_MESSAGES: Record<keyof typeof FIXES, string> = {};
