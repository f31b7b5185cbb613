export const FIXES = {} as const;
