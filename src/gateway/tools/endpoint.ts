import type { Hono } from 'hono';
import { authenticateToken } from '../../accounts/tokens/authentication.ts';
import { resourceMetadataUrl } from '../../accounts/tokens/endpoints.ts';
import { GATEWAY_NAME } from '../../client/ringi-gateway.ts';
import type { ServerDefinition } from '../../guard/definitions.ts';
import { createHttpEndpoint } from '../../guard/endpoint/endpoint.ts';
import { endpointRoutes } from '../../guard/http/node-adapter.ts';
import type { WebOptions } from '../../guard/http/options.ts';
import type { Gateway, Upstream } from '../gateway.ts';
import type { ToolContext } from './context.ts';
import { gatewayTools } from './source.ts';

const INSTRUCTIONS = [
  "This gateway puts people's approval in front of other MCP servers. Their tools are named SERVER__TOOL.",
  'Some calls run at once. Others are held, and answer with a link: give it to the user, since only a person can approve, there. Ringi then runs the call, and get_approval gives its result. Do not say that it is done before that.',
].join('\n');

/** Only what is accepted reaches a model. */
function instructionsOf({ entry: { name }, pins }: Upstream): string[] {
  if (!pins) return [`The server ${name} has not answered yet, so its tools are missing.`];
  return pins.instructions ? [`The server ${name} says:\n${pins.instructions}`] : [];
}

export function gatewayEndpoint(
  gateway: Gateway,
  web: WebOptions,
  { closing, hasOAuth }: { closing: AbortSignal; hasOAuth: boolean },
): Hono {
  const { origin } = web.publicUrl;
  const definition: ServerDefinition<ToolContext> = {
    name: GATEWAY_NAME,
    title: 'Ringi gateway',
    instructions: () => [INSTRUCTIONS, ...[...gateway.servers.values()].flatMap(instructionsOf)].join('\n\n'),
    tools: gatewayTools,
  };
  const endpoint = createHttpEndpoint(definition, {
    ...web,
    closing,
    resourceMetadataUrl: hasOAuth ? resourceMetadataUrl(origin, 'gateway') : undefined,
    hasSlowTools: true,
    watchTools: (changed) => void gateway.onToolsChanged.push(changed),
    async authenticate(token) {
      const agent = await authenticateToken(gateway, token, 'gateway', origin);
      return (
        agent && { key: `token ${agent.tokenId}`, scope: agent.scope, context: { gateway, agent, origin, closing } }
      );
    },
  });
  return endpointRoutes(endpoint);
}
