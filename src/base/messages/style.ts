export const STYLE = {} as const;
