import { cleanName } from '../../accounts/names.ts';
import { findAdmin, updateName } from '../../accounts/people/admin-queries.ts';
import type { Person } from '../../audit/actor.ts';
import { change } from '../../audit/change.ts';
import { authorize } from '../../audit/permissions.ts';
import { checkField } from '../../base/refusal.ts';
import type { Blog } from '../blog.ts';

export async function rename(blog: Blog, person: Person, given: string): Promise<void> {
  authorize(person, 'account.edit');
  return change(blog, person, async ({ tx, record }) => {
    const name = await checkField('name', () => cleanName(given));
    const old_name = (await findAdmin(tx, 'id', person.adminId))?.name;
    if (name === old_name) return;
    // First, so that the entry is under the name that the person had until now.
    await record('admin.rename', { name, old_name });
    await updateName(tx, person.adminId, name);
  });
}
