import type { BetterAuthPlugin } from 'better-auth';
import { createAuthEndpoint } from 'better-auth/api';
import { setSessionCookie } from 'better-auth/cookies';
import { z } from 'zod';

/** Lets Ringi's own code start a session without a password. It has no path, so no request can reach it. */
export const openSessionPlugin = {
  id: 'open-session',
  endpoints: {
    openSession: createAuthEndpoint.serverOnly(
      { method: 'POST', body: z.object({ adminId: z.string() }) },
      async (call) => {
        const { internalAdapter } = call.context;
        const user = await internalAdapter.findUserById(call.body.adminId);
        if (!user) throw new Error('A session was asked for an account that does not exist');
        await setSessionCookie(call, { session: await internalAdapter.createSession(user.id), user });
        return {};
      },
    ),
  },
} satisfies BetterAuthPlugin;
