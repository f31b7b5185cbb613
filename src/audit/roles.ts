import { Refusal } from '../base/refusal.ts';
import { quote } from '../base/text.ts';
import type { Role } from '../db/tables/accounts.ts';

export type { Role };

/** Each may do all that those before it may. */
export const ROLES = ['writer', 'editor', 'owner'] as const satisfies Role[];

export function isAtLeast(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

export function cleanRole(given: string): Role {
  const role = ROLES.find((known) => known === given);
  if (!role) throw new Refusal('role.unknown', { text: quote(given) }, 'invalid', 'role');
  return role;
}
