import type { Tool } from '@modelcontextprotocol/client';
import { counted } from '../../base/text.ts';
import type { ServerConfig } from '../../client/config/server.ts';
import type { ConfiguredServer } from '../../client/config/server-list.ts';
import type { Connection } from '../../client/connection.ts';
import { indent } from '../../client/failures/explanation.ts';
import { errorFinding, type Finding, findingOf, info, warning } from '../../client/failures/failure.ts';
import { identityFinding } from '../../client/identity.ts';
import type { JsonObject } from '../../client/json.ts';
import { usesOAuth } from '../../client/oauth/oauth-session.ts';
import { maskSecrets } from '../../client/secrets.ts';
import { stopwatch } from '../../client/timing.ts';
import { ProcessTransport } from '../../client/transports/process-transport.ts';
import { createConnection } from '../connections/create-connection.ts';
import { oauthStore } from '../connections/oauth-store.ts';
import { callServer, explainErrorResult, requireTool } from '../connections/tools.ts';
import { resultContent } from '../content.ts';
import type { HostEvent } from '../events.ts';
import { describeCost, reviewDefinitions } from './definitions.ts';

const LAYER_ORDER = ['config', 'launch', 'connect', 'auth', 'protocol', 'discovery', 'tool', 'upstream'];

export interface Examination {
  /** False if there was nothing to check, or no way to check it. */
  checked: boolean;
  findings: Finding[];
}

export interface Report extends Examination {
  name: string;
  ok: boolean;
}

export function reportOf(name: string, { checked, findings }: Examination): Report {
  const sorted = findings.toSorted((a, b) => LAYER_ORDER.indexOf(a.layer) - LAYER_ORDER.indexOf(b.layer));
  const ok = findings.every(({ severity }) => severity !== 'error');
  // A check that stopped at an error has still told something.
  return { name, ok, checked: checked || !ok, findings: sorted };
}

export interface ExamineOptions {
  signal: AbortSignal;
  call?: { tool: string; input: JsonObject };
}

/** Walks one server's layers in order, and stops at the first that is broken. */
export async function examine(
  { name, config, findings: configFindings }: ConfiguredServer,
  { signal, call }: ExamineOptions,
): Promise<Report> {
  const findings = [...configFindings];
  if (!config) return reportOf(name, { checked: false, findings });

  const lists = new Map<string, { count: number; pages: number }>();
  function emit(event: HostEvent): void {
    // Ringi works around a faulty list, but other clients lose every tool because of it.
    if (event.type === 'finding') findings.push({ ...event.finding, severity: 'error' });
    if (event.type === 'list') lists.set(event.kind, event);
  }
  // With no user, so that an examination opens no browser and answers no form.
  const connection = createConnection(config, { emit });
  try {
    const elapsed = stopwatch();
    await connection.connect(signal);
    findings.push(...(await passedLayers(connection, elapsed())));

    const tools = await connection.list('tools', signal);
    for (const kind of ['prompts', 'resources', 'resourceTemplates'] as const)
      await connection.listOrLastKnown(kind, signal);
    findings.push(...discoveryFindings(connection, tools, lists));
    if (call) findings.push(await tryCall(connection, call, signal));
  } catch (error) {
    findings.push(findingOf(error));
  } finally {
    await connection.session.close();
  }

  const { transport, client, repairs } = connection.session;
  const examples = repairs.examples();
  if (examples.length) {
    const message = `It writes null for what is absent, or [] for an empty object. Ringi reads that, but other hosts may not. For example:${indent(examples)}`;
    const fix = 'Have its JSON library leave out null fields, and write an empty object as {}.';
    findings.push(warning('protocol', maskSecrets(message, config.secrets), fix));
  }
  // If the server never answered, its failure already quotes these lines.
  if (client && transport instanceof ProcessTransport && transport.strayLines.length) {
    const message = `It writes lines on stdout that are not JSON-RPC. Ringi ignores them, but other hosts may not:${indent(transport.strayLines)}`;
    findings.push(errorFinding('protocol', maskSecrets(message, config.secrets), 'Write logs to stderr.'));
  }
  return reportOf(name, { checked: true, findings });
}

async function howSignedIn(config: ServerConfig): Promise<string> {
  if (!usesOAuth(config)) return "The token in its entry's headers was accepted.";
  return (await oauthStore.getTokens(config.target)) ? 'Signed in with OAuth.' : 'It asked for no token.';
}

async function passedLayers({ config, session: { client } }: Connection, ms: number): Promise<Finding[]> {
  const reached =
    config.transport === 'stdio'
      ? [info('launch', `${maskSecrets(config.target, config.secrets)} answered in ${ms} ms.`)]
      : [
          info('connect', `${new URL(config.target).host} answered in ${ms} ms.`),
          info('auth', await howSignedIn(config)),
        ];
  return [...reached, identityFinding(client?.getServerVersion(), client?.getNegotiatedProtocolVersion())];
}

function discoveryFindings(
  connection: Connection,
  tools: Tool[],
  lists: Map<string, { count: number; pages: number }>,
): Finding[] {
  const { name, tools: wanted = [] } = connection.config;
  const instructions = connection.session.client?.getInstructions();
  const findings = [
    info('discovery', describeCost(tools, instructions)),
    ...reviewDefinitions(name, tools, instructions),
  ];
  if ((lists.get('tools')?.pages ?? 0) > 1) {
    findings.push(
      warning(
        'discovery',
        'Its tools come in pages, and Gemini CLI reads only the first.',
        'List them all on one page.',
      ),
    );
  }
  if ([...lists.values()].every(({ count }) => !count)) {
    findings.push(
      warning(
        'discovery',
        'It offers no tools, prompts or resources.',
        'Check that it declares its capabilities, and "tools" in its entry.',
      ),
    );
  }
  const absent = wanted.filter(
    (tool) =>
      !/[*?]|^(list_resources|read_resource)$/.test(tool) &&
      connection.offers(tool) &&
      !tools.some((one) => one.name === tool),
  );
  if (absent.length)
    findings.push(
      warning('config', `Its entry lists tools that it does not have: ${absent.join(', ')}.`, 'Check their spelling.'),
    );
  return findings;
}

async function tryCall(
  connection: Connection,
  { tool, input }: { tool: string; input: JsonObject },
  signal: AbortSignal,
): Promise<Finding> {
  const elapsed = stopwatch();
  const result = await callServer(connection, await requireTool(connection, tool, signal), input, signal);
  if (result.isError) return explainErrorResult(connection.config, result);
  return info(
    'tool',
    `${tool} answered in ${elapsed()} ms, with ${counted(resultContent(result).text.length, 'character')}.`,
  );
}
