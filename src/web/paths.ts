/** The pages of the admin site that something outside it links to. */
export const adminPaths = {
  setup: (code: string): string => `/admin/setup?code=${code}`,
  invitation: (secret: string): string => `/admin/join?code=${secret}`,
  passwordReset: (secret: string): string => `/admin/reset?code=${secret}`,
  signInLink: (secret: string): string => `/admin/sign-in/link?code=${secret}`,
  companyCallback: '/admin/sign-in/callback',
  review: (approvalId: string): string => `/admin/approvals/${approvalId}`,
};
