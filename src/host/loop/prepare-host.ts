import type { Finding } from '../../client/failures/failure.ts';
import type { Servers, ServersOptions } from '../connections/servers.ts';
import { ContextMeter } from '../context/meter.ts';
import { Conversation } from '../conversation/conversation.ts';
import { findConversation } from '../conversation/listing.ts';
import type { Emit, HostEvent } from '../events.ts';
import type { ModelChoice } from '../models/choice.ts';
import { createModel, sample } from '../models/model.ts';
import { type AllowFlags, Consent } from '../policy/consent.ts';
import { toStep } from '../trace/steps.ts';
import type { User } from '../user.ts';
import { Catalog } from './catalog.ts';
import type { Host } from './host.ts';
import { loadInstructions } from './instructions.ts';

interface HostOptions extends Partial<AllowFlags> {
  command: 'chat' | 'run';
  firstChoice: ModelChoice;
  resume?: boolean;
  /** The id of the conversation to continue. */
  conversation?: string;
  system?: string;
  /** Whether to read the files of instructions. */
  instructions: boolean;
  maxTurns: number;
  observe?: Emit;
}

interface PreparedHost {
  serversOptions: Partial<ServersOptions> & { record(event: HostEvent, servers: Servers): void };
  /** Why a file of instructions is not used. */
  findings: Finding[];
  assemble(servers: Servers, user: User | undefined): Host;
  close(): void;
}

/** Does all that can fail before any server is started. */
export async function prepareHost(options: HostOptions): Promise<PreparedHost> {
  const { command, firstChoice, conversation: id, maxTurns, allow = [], allowFlow = [] } = options;
  const { instructions, findings } = options.instructions ? loadInstructions() : { instructions: [], findings: [] };
  const path = options.resume || id ? findConversation(id, { onlyChats: command === 'chat' }) : undefined;
  // This object becomes the host, so the callbacks below follow /model and /clear.
  const current = {
    conversation: Conversation.open(path, command, options.system),
    model: await createModel(firstChoice),
  };

  function record(event: HostEvent, { all }: Servers): void {
    const keys = [firstChoice, current.model.choice].flatMap(({ apiKey }) => apiKey ?? []);
    const step = toStep(event, [...keys, ...all.flatMap(({ connection }) => connection?.config.secrets ?? [])]);
    if (step) current.conversation.addStep(step);
    options.observe?.(event);
  }

  return {
    findings,
    close: () => current.conversation.close(),
    serversOptions: { watchesLists: true, record, sample: (request, signal) => sample(current.model, request, signal) },
    assemble: (servers, user) =>
      Object.assign(current, {
        firstChoice,
        meter: new ContextMeter(),
        instructions,
        servers,
        catalog: new Catalog(),
        consent: new Consent({ allow, allowFlow }, user),
        user,
        emit: servers.emit,
        maxTurns,
      }),
  };
}
