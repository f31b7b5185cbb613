import type { Person, Writer } from '../audit/actor.ts';
import type { AuditDetail, Change } from '../audit/change.ts';
import type { Language } from '../base/message.ts';
import type { Instant } from '../base/time.ts';
import type { Store } from '../db/store.ts';
import type { Route } from './routes/route.ts';

/** What is asked for. Both parts are stored, and the input has to be JSON. */
export interface Asked<Input = unknown> {
  /** Requests about one thing share it, whatever their kinds. Start it with a word of the feature's own: `article:12`. */
  subject: string;
  input: Input;
}

/** A reviewer's own changes to what was asked for, checked and ready to be saved. */
export interface CheckedFix<Input> {
  /** Is carried out in place of the request's own. */
  input: Input;
  /** Runs whether the request is approved or rejected. */
  save(current: Change<Person>): Promise<void>;
}

/** Where a comment points. The anchor has to be JSON. */
export interface Anchored {
  quote: string;
  anchor: unknown;
}

/** An action that needs a person's approval. A feature defines it, and passes it to `registerKind`. */
export interface RequestKind<Input = unknown, Fix = unknown, Pointer = unknown> {
  /** Is stored with each request. */
  name: string;
  /** `verb` fits "asks to …" and "…を依頼しました". In `heading`, `{title}` stands for the request's title. */
  wording: Record<Language, { verb: string; heading: string }>;
  /** Refuses what can't be asked for now, and supersedes any request that this one replaces. The title names the subject to reviewers. */
  checkAsked(current: Change<Writer>, asked: Asked<Input>): Promise<{ title: string; fingerprint?: string }>;
  /** Who has to stamp. A feature that changes this calls `followChangedRoutes`. */
  routeOf(store: Store, asked: Asked<Input>): Promise<Route>;
  /** Runs at each stamp. Refuses if approving would no longer do what the reviewer was shown. `seen` is from the request's page. */
  requireCurrent(tx: Store, asked: Asked<Input>, seen: string | undefined): Promise<void>;
  /** Runs in the transaction of the last stamp, which a refusal undoes. It may give an outcome to store. */
  carryOut(
    current: Change<Person>,
    approved: Asked<Input> & { id: string },
  ): Promise<{ outcome: string; at: Instant } | undefined>;

  /** How many pending requests a token may have when it asks for one of these. */
  maxPending?: number;
  /** A line for lists, where titles alone would look alike. It stays behind the sign-in. */
  summaryOf?(asked: Asked<Input>): string;
  /** Slow work that `carryOut` needs. It runs before the transaction, so that other writers don't wait for it. */
  prepare?(store: Store, asked: Asked<Input>): Promise<unknown>;
  /** Its only fix is to leave out some of what was asked for. Whoever does that does not become one of the askers. */
  isFixNarrowing?: boolean;
  /** Runs in place of `prepare`. Gives nothing if the fix changes nothing. A kind without it takes no fix. */
  checkFix?(
    store: Store,
    asked: Asked<Input>,
    fix: Fix,
    by: { person: Person; isApproved: boolean },
  ): Promise<CheckedFix<Input> | undefined>;
  /** For each request, the time by which a decision is needed, if there is one. */
  dueTimes?(store: Store, requests: Asked<Input>[]): Promise<(Instant | undefined)[]>;
  /** Finds what a reviewer pointed at. Without it, each comment is on the request as a whole. */
  anchorComment?(store: Store, asked: Asked<Input>, pointer: Pointer): Promise<Anchored | undefined>;
  /** What the request's entries in the audit log say besides its id. */
  auditDetail?(asked: Asked<Input>, event: 'asked' | 'handled'): AuditDetail;
}

export type RequestKinds = Map<string, RequestKind>;

export function kindNamed(kinds: RequestKinds, name: string): RequestKind {
  const kind = kinds.get(name);
  if (!kind) throw new Error(`No kind of request is registered as ${name}`);
  return kind;
}
