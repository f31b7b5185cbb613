import type { Servers } from '../connections/servers.ts';
import type { Emit } from '../events.ts';
import type { Model } from '../models/model.ts';
import type { Consent } from '../policy/consent.ts';
import type { Catalog } from './catalog.ts';
import type { Conversation } from './conversation.ts';

/** The parts that a conversation runs on. */
export interface Host {
  model: Model;
  servers: Servers;
  catalog: Catalog;
  consent: Consent;
  conversation: Conversation;
  emit: Emit;
  maxTurns: number;
}
