/** The pages of the admin site that something outside it links to. */
export const adminPaths = {
  setup: (code: string): string => `/admin/setup?code=${code}`,
  invitation: (secret: string): string => `/admin/join?code=${secret}`,
  review: (approvalId: string): string => `/admin/approvals/${approvalId}`,
};
