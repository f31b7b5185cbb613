export const BATCHES = {} as const;
