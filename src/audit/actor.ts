/** Someone who is signed in to the admin site. */
export interface Person {
  kind: 'person';
  adminId: string;
}

/** Whatever holds a token. It may be a deceived model, so it is never a `Person`. */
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

/** The clock, carrying out what a person approved earlier. */
export interface Schedule {
  kind: 'schedule';
}

export type Writer = Person | Agent;
export type Manager = Person | Operator;
/** Whoever may change what readers see. */
export type Publisher = Person | Operator | Schedule;
export type Actor = Publisher | Agent;

export const OPERATOR: Operator = { kind: 'operator' };

export function madeBy(actor: Actor): { admin_id: string | null; token_id: number | null } {
  return {
    admin_id: 'adminId' in actor ? actor.adminId : null,
    token_id: actor.kind === 'agent' ? actor.tokenId : null,
  };
}
