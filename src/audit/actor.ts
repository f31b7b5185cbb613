import type { Role } from './roles.ts';

/** Someone who is signed in to the admin site. */
export interface Person {
  kind: 'person';
  adminId: string;
  role: Role;
}

/** Whatever holds a token. It may be a deceived model, so it is never a `Person`, and has less than any role. */
export interface Agent {
  kind: 'agent';
  adminId: string;
  tokenId: number;
  scope: 'read' | 'write';
}

/** Someone at the server's command line. */
export interface Operator {
  kind: 'operator';
}

/** The server's timers, which carry out what a person approved earlier. */
export interface Schedule {
  kind: 'schedule';
}

/** Anyone who visits the public site. */
export interface Reader {
  kind: 'reader';
}

export type Writer = Person | Agent;
export type Manager = Person | Operator;
/** Whoever may change what readers see. */
export type Publisher = Person | Operator | Schedule;
/** Whoever the audit log can name. */
export type AuditedActor = Publisher | Agent;
export type Actor = AuditedActor | Reader;

export const OPERATOR: Operator = { kind: 'operator' };
export const SCHEDULE: Schedule = { kind: 'schedule' };
export const READER: Reader = { kind: 'reader' };

export function madeBy(actor: Actor): { admin_id: string | null; token_id: number | null } {
  return {
    admin_id: 'adminId' in actor ? actor.adminId : null,
    token_id: actor.kind === 'agent' ? actor.tokenId : null,
  };
}
