// The one-time link with which the first admin is made.

import type { Operator } from '../../audit/actor.ts';
import { OPERATOR } from '../../audit/actor.ts';
import type { Change } from '../../audit/change.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { Refusal } from '../../base/refusal.ts';
import { newSecret, sha256 } from '../../base/secrets.ts';
import { findSetting, saveSetting } from '../../db/setting-queries.ts';
import type { Store } from '../../db/store.ts';
import type { Accounts } from '../accounts.ts';
import type { Admin } from './admin-queries.ts';
import { findAdmins } from './admin-queries.ts';
import type { NewAdmin } from './admins.ts';
import { addAdmin } from './admins.ts';

/** While there is no admin, gives a new code that creates the first one, and ends any earlier code. */
export async function startSetup(accounts: Accounts, operator: Operator): Promise<string | undefined> {
  authorize(operator, 'server.run');
  return change(accounts, operator, async ({ tx, record }) => {
    if ((await findAdmins(tx)).length) return undefined;
    const code = newSecret();
    await saveSetting(tx, 'setup_code_hash', sha256(code));
    await record('setup.start');
    return code;
  });
}

export async function requireSetupCode(store: Store, code: string): Promise<void> {
  if ((await findAdmins(store)).length) throw new Refusal('setup.done', {}, 'forbidden');
  if (sha256(code) !== (await findSetting(store, 'setup_code_hash'))) {
    throw new Refusal('setup.old_link', {}, 'forbidden');
  }
}

/** Whoever holds the code read it at the server's command line, and so acts as the operator. */
export async function finishSetup(
  accounts: Accounts,
  code: string,
  admin: Omit<NewAdmin, 'role'>,
  inSameChange: (current: Change) => Promise<void>,
): Promise<Admin> {
  await requireSetupCode(accounts, code);
  return addAdmin(
    accounts,
    OPERATOR,
    { ...admin, role: 'owner' },
    {
      secret: code,
      async redeem(current) {
        await requireSetupCode(current.tx, code);
        await inSameChange(current);
      },
    },
  );
}
