import type { Servers } from '../connections/servers.ts';
import type { ContextMeter } from '../context/meter.ts';
import type { Conversation } from '../conversation/conversation.ts';
import type { Emit } from '../events.ts';
import type { ModelChoice } from '../models/choice.ts';
import type { Model } from '../models/model.ts';
import type { Consent } from '../policy/consent.ts';
import type { User } from '../user.ts';
import type { Catalog } from './catalog.ts';
import type { Instructions } from './instructions.ts';

/** The parts that a conversation runs on. */
export interface Host {
  /** The model that the command was started with. */
  firstChoice: ModelChoice;
  model: Model;
  meter: ContextMeter;
  instructions: Instructions[];
  servers: Servers;
  catalog: Catalog;
  consent: Consent;
  user: User | undefined;
  conversation: Conversation;
  emit: Emit;
  maxTurns: number;
}
