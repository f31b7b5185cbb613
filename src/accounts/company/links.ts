import type { Actor, Manager } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import type { Accounts } from '../accounts.ts';
import { deleteSessions, requireAdmin } from '../people/admin-queries.ts';
import { deleteCompanyLinks, findCompanyLinks } from './link-queries.ts';

/** The ids of the people who have signed in through this provider. */
export async function listLinkedAdminIds(accounts: Accounts, actor: Actor, issuer: URL): Promise<string[]> {
  authorize(actor, 'people.manage');
  return (await findCompanyLinks(accounts, issuer.href)).map(({ adminId }) => adminId);
}

/** The next company account with this verified email is linked in its place. Says whether there was a link. */
export async function unlinkCompanyAccount(accounts: Accounts, manager: Manager, email: string): Promise<boolean> {
  authorize(manager, 'people.manage');
  return change(accounts, manager, async ({ tx, record }) => {
    const admin = await requireAdmin(tx, email);
    if (!(await deleteCompanyLinks(tx, admin.id))) return false;
    // The link may have been to the wrong person.
    await deleteSessions(tx, admin.id);
    await record('admin.unlink', { email: admin.email });
    return true;
  });
}
