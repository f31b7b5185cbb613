import type { Tool } from '@modelcontextprotocol/client';
import { counted } from '../../base/text.ts';
import { toolsOf } from '../connections/tools.ts';
import type { Host } from '../loop/host.ts';
import { FOR_THIS_CONVERSATION } from '../policy/consent.ts';
import { isLocal } from '../policy/local-servers.ts';
import { findingLines } from './findings.ts';
import { truncate } from './screen.ts';
import { paint } from './style.ts';
import { visibleLine } from './visible-text.ts';

/** A name with as much of its description as the line has room for. */
export function nameWithDescription(name: string, description: string | undefined, columns: number): string {
  return `${visibleLine(name)}  ${truncate(description ?? '', Math.max(30, columns - name.length - 2))}`.trimEnd();
}

export function toolLine(server: string, tool: Tool, columns: number): string {
  const { properties = {}, required = [] } = tool.inputSchema;
  const names = Object.keys(properties).map((name) => (required.includes(name) ? name : `${name}?`));
  return nameWithDescription(`${server}/${tool.name}(${names.join(', ')})`, tool.description, columns);
}

export async function serversOverview({ servers }: Host, signal: AbortSignal): Promise<string[]> {
  if (!servers.all.length)
    return ['No server is on. Add one with ringi add; ringi list shows any that are switched off.'];
  const lines = servers.all.map(async ({ name, connection, error }) => {
    if (error || !connection) return error ? findingLines(paint, error, name) : name;
    const { config, session } = connection;
    const count = (await connection.listOrLastKnown('tools', signal)).length;
    const facts = [
      counted(count, 'tool'),
      connection.declares('resources') && 'resources',
      connection.declares('prompts') && 'prompts',
      config.isTrusted && 'trusted',
      isLocal(config) && 'local',
      `${config.transport}, ${session.client?.getNegotiatedProtocolVersion()}`,
    ];
    return `${paint('green', '✓')} ${name} ${paint('dim', facts.filter(Boolean).join(' · '))}`;
  });
  return Promise.all(lines);
}

export async function toolsOverview(
  { servers, consent, conversation }: Host,
  columns: number,
  signal: AbortSignal,
): Promise<string[]> {
  const lines: string[] = [];
  for (const connection of servers.running) {
    const permissionFor = consent.toolPermissions(connection.config, conversation.permissions.read());
    for (const tool of await toolsOf(connection, signal)) {
      const { grantedBy } = permissionFor(tool);
      const symbol = grantedBy ? paint('green', grantedBy === FOR_THIS_CONVERSATION ? '+' : '✓') : ' ';
      lines.push(`${symbol} ${toolLine(connection.config.name, tool, columns - 3)}`);
    }
  }
  return lines.length
    ? [...lines, paint('dim', '✓ is allowed without a question; + only in this conversation.')]
    : ['There are no tools.'];
}
