import type { BATCHES } from '../../../base/messages/batches.ts';

export const BATCH_MESSAGES: Record<keyof typeof BATCHES, string> = {};
