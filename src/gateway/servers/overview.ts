// What the Servers page shows.

import { type Admin, findAdmins } from '../../accounts/people/admin-queries.ts';
import type { Approval } from '../../approvals/queries.ts';
import { problemOf } from '../../approvals/routes/problems.ts';
import { parseStep, routeAmong } from '../../approvals/routes/typed-route.ts';
import type { Manager, Person } from '../../audit/actor.ts';
import { authorize, may } from '../../audit/permissions.ts';
import { type Message, message } from '../../base/message.ts';
import { quote } from '../../base/text.ts';
import { waitAtMost } from '../../base/waiting.ts';
import { offersTool } from '../../client/config/server.ts';
import { type Finding, warning } from '../../client/failures/failure.ts';
import { TELL_THE_AUTHOR } from '../../client/failures/fixes.ts';
import { schemaFaultOf } from '../calls/arguments.ts';
import { resultsKeptSince } from '../calls/held-call.ts';
import { findUnsettled } from '../calls/queries.ts';
import type { Rule } from '../config/rules.ts';
import { type CatalogEntry, type Gateway, requireServer, type Upstream } from '../gateway.ts';
import { changesOf } from '../pins/accepting.ts';
import type { DefinitionChange } from '../pins/definitions.ts';
import { type Ruling, rulingsOf } from '../rules/ruling.ts';
import { failureOf } from './health.ts';
import { refresh, survey } from './listing.ts';

const MAX_UNSETTLED = 20;
/** For someone who has asked for a check, and for the command that starts the gateway. */
const WAIT_FOR_CHECK_MS = 8000;

export type { DefinitionChange, Finding, Ruling };

export interface ToolOverview {
  name: string;
  /** The name that apps know. */
  offeredName: string;
  /** Why apps don't get it, whatever its rulings say. */
  absence?: 'changed' | 'gone' | 'blocked';
  rulings: Ruling[];
}

export interface ServerOverview {
  name: string;
  health: 'working' | 'failing' | 'starting';
  /** They may quote the file and the server's output, so only those who manage servers get them. */
  findings: Finding[];
  routeWarnings: Message[];
  tools: ToolOverview[];
  changes: DefinitionChange[];
}

function absenceOf({ server, tool }: CatalogEntry, changes: DefinitionChange[]): ToolOverview['absence'] {
  if (server.review.blocked.has(tool.name)) return 'blocked';
  const change = changes.find(({ name }) => name === tool.name);
  return change && (change.after ? 'changed' : 'gone');
}

function toolOverview(found: CatalogEntry, changes: DefinitionChange[]): ToolOverview {
  const { server, tool, offered } = found;
  return {
    name: tool.name,
    offeredName: offered.name,
    absence: absenceOf(found, changes),
    rulings: rulingsOf(server.entry, tool),
  };
}

function routeWarningOf({ place, route, action }: Rule, people: Admin[]): Message[] {
  // Until the first admin exists, every route lacks people.
  if (action !== 'hold' || !people.length) return [];
  const named = route.steps.map(parseStep).flatMap((step) => ('emails' in step ? step.emails : []));
  const missing = named.filter((email) => !people.some((admin) => admin.email === email));
  const reason = missing.length
    ? message('server.no_account', { emails: missing.join(', ') })
    : problemOf(routeAmong(route, people), people)?.reason;
  return reason ? [message('server.route_problem', { place, reason })] : [];
}

function findingsOf(server: Upstream, tools: CatalogEntry[]): Finding[] {
  const { identity, reported, review } = server;
  const failure = failureOf(server);
  const unchecked = tools.flatMap(({ tool }) => {
    const fault = schemaFaultOf(tool);
    const text = `The arguments of ${quote(tool.name)} can't be checked, since its schema is faulty: ${fault}`;
    return fault ? warning('discovery', text, TELL_THE_AUTHOR) : [];
  });
  return [failure ?? identity ?? [], review.findings, [...reported.values()], unchecked].flat();
}

function overviewOf(gateway: Gateway, manager: Manager, server: Upstream, people: Admin[]): ServerOverview {
  const { entry, fresh } = server;
  const tools = [...gateway.catalog.values()].filter(
    (found) => found.server === server && offersTool(entry.config, found.tool.name),
  );
  const changes = changesOf(gateway, server);
  const seesAll = may(manager, 'servers.manage');
  return {
    name: entry.name,
    health: failureOf(server) ? 'failing' : fresh ? 'working' : 'starting',
    findings: seesAll ? findingsOf(server, tools) : [],
    routeWarnings: seesAll ? entry.rules.flatMap((rule) => routeWarningOf(rule, people)) : [],
    tools: tools.map((found) => toolOverview(found, changes)),
    changes: seesAll ? changes : [],
  };
}

export async function listServers(gateway: Gateway, manager: Manager): Promise<ServerOverview[]> {
  authorize(manager, 'servers.read');
  const people = await findAdmins(gateway);
  return [...gateway.servers.values()].map((server) => overviewOf(gateway, manager, server, people));
}

/** Looks at the servers for which that is due. */
export async function refreshServers(gateway: Gateway, person: Person): Promise<void> {
  authorize(person, 'servers.read');
  await Promise.all([...gateway.servers.values()].map((server) => refresh(gateway, server)));
}

/** Connects to one server anew, or to all. One that takes long is left to answer later. */
export async function checkServers(gateway: Gateway, manager: Manager, name?: string): Promise<void> {
  authorize(manager, 'servers.manage');
  const servers = name === undefined ? [...gateway.servers.values()] : [requireServer(gateway, name)];
  await waitAtMost(WAIT_FOR_CHECK_MS, Promise.all(servers.map((server) => survey(gateway, server))));
}

/** The names of the servers that fail or have changed, as far as this process knows. */
export function serversNeedingAttention(gateway: Gateway, person: Person): string[] {
  authorize(person, 'servers.manage');
  return [...gateway.servers.values()]
    .filter((server) => failureOf(server) || server.review.blocked.size || changesOf(gateway, server).length)
    .map(({ entry }) => entry.name);
}

export async function listUnsettledCalls(gateway: Gateway, person: Person): Promise<Approval[]> {
  authorize(person, 'requests.list');
  return findUnsettled(gateway, resultsKeptSince(), MAX_UNSETTLED);
}
