import type { Tool } from '@modelcontextprotocol/client';
import { Refusal } from '../../base/refusal.ts';
import { formatCount, quote } from '../../base/text.ts';
import { type Finding, info, warning } from '../../client/failures/failure.ts';
import { PROVIDERS, type Provider } from '../models/choice.ts';
import { estimateTokens } from '../models/tokens.ts';
import { type Adapted, adaptSchema, PLAIN_KEY } from '../models/tool-schema.ts';

const LONGEST_TEXT = 2000;
const LONGEST_NAME = 63;
const MAX_TOOLS_NAMED = 5;

const ALL_PROVIDERS = Object.keys(PROVIDERS) as Provider[];

/** What becomes of a tool's schema for a provider, or why the tool is left out. */
function outcomeFor({ inputSchema }: Tool, provider: Provider): Partial<Adapted> & { reason?: string } {
  try {
    return adaptSchema(inputSchema, provider);
  } catch (error) {
    if (error instanceof Refusal) return { reason: error.message };
    throw error;
  }
}

/** The reason for which a tool is left out, if every provider has the same. */
function commonReasonOf(tool: Tool): string | undefined {
  const [first, ...others] = ALL_PROVIDERS.map((provider) => outcomeFor(tool, provider).reason);
  return others.every((reason) => reason === first) ? first : undefined;
}

function schemaErrorOf(tool: Tool): string | undefined {
  const faults = new Set(ALL_PROVIDERS.flatMap((provider) => outcomeFor(tool, provider).faults ?? []));
  return commonReasonOf(tool) ?? (faults.size ? `invalid ${[...faults].join(', ')}` : undefined);
}

/** Names the first few tools for which `test` returns true or a reason. Empty if there are none. */
function nameTools(tools: Tool[], test: (tool: Tool) => unknown): string {
  const hits = tools.flatMap((tool) => {
    const outcome = test(tool);
    return outcome ? quote(tool.name) + (typeof outcome === 'string' ? ` (${outcome})` : '') : [];
  });
  const more = hits.length > MAX_TOOLS_NAMED ? ` and ${hits.length - MAX_TOOLS_NAMED} more` : '';
  return hits.slice(0, MAX_TOOLS_NAMED).join(', ') + more;
}

/** Only information: the schemas are valid, and the rules below have the warnings. */
function reviewFor(provider: Provider, tools: Tool[]): Finding[] {
  const leftOut = nameTools(tools, (tool) => !commonReasonOf(tool) && outcomeFor(tool, provider).reason);
  const adapted = nameTools(tools, (tool) => outcomeFor(tool, provider).changes?.join('; '));
  return [
    leftOut && `For ${provider} models, Ringi leaves out ${leftOut}.`,
    adapted && `For ${provider} models, Ringi adapts what may fail the whole request in other clients: ${adapted}.`,
  ].flatMap((message) => (message ? info('discovery', message) : []));
}

/** What real clients and providers do to a definition. `test` returns true, or a reason, for an affected tool. */
const RULES: { test(tool: Tool, server: string): unknown; effect: string; fix: string }[] = [
  {
    test: ({ inputSchema }) => Object.keys(inputSchema.properties ?? {}).some((key) => !PLAIN_KEY.test(key)),
    effect: "Claude Code drops a tool with an argument's name that is not plain ASCII",
    fix: 'Name arguments with up to 64 letters, digits, _, . and -.',
  },
  {
    test: ({ inputSchema }) => ['oneOf', 'anyOf', 'allOf', '$ref'].some((key) => key in inputSchema),
    effect: 'Providers refuse a schema with oneOf, anyOf, allOf or $ref at its root, so clients drop or rewrite it',
    fix: 'Make it one object, and say in the description which arguments go together.',
  },
  {
    test: schemaErrorOf,
    effect: 'Providers refuse a faulty schema',
    fix: 'Make it valid JSON Schema 2020-12, whole in itself.',
  },
  {
    test: ({ name }) => !/^[\w-]+$/.test(name),
    effect: 'Clients rename a tool whose name has more than letters, digits, _ and -',
    fix: 'Use a-z, 0-9 and _.',
  },
  {
    test: ({ name }, server) => `mcp_${server}_${name}`.length > LONGEST_NAME,
    effect: `Gemini CLI cuts a name to ${LONGEST_NAME} characters, with the server's in front`,
    fix: "Shorten the tool's name, or the server's.",
  },
  {
    test: ({ description = '' }) => description.length > LONGEST_TEXT,
    effect: `Clients may cut a description past ${formatCount(LONGEST_TEXT)} characters`,
    fix: 'Shorten it, and put what matters first.',
  },
  {
    test: ({ description }) => !description?.trim(),
    effect: 'A model has only the name to go by where there is no description',
    fix: 'Say what the tool does, when to use it, and when not.',
  },
];

export function reviewDefinitions(server: string, tools: Tool[], instructions = ''): Finding[] {
  const findings = RULES.flatMap(({ test, effect, fix }) => {
    const named = nameTools(tools, (tool) => test(tool, server));
    return named ? warning('discovery', `${effect}: ${named}.`, fix) : [];
  });
  findings.push(...ALL_PROVIDERS.flatMap((provider) => reviewFor(provider, tools)));
  if (instructions.length > LONGEST_TEXT) {
    const message = `Clients may cut instructions past ${formatCount(LONGEST_TEXT)} characters; these have ${formatCount(instructions.length)}.`;
    findings.push(warning('discovery', message, 'Shorten them, and put what matters first.'));
  }
  return findings;
}

export function describeCost(tools: Tool[], instructions = ''): string {
  const costs = tools
    .map(({ name, description, inputSchema }) => ({
      name,
      tokens: estimateTokens(JSON.stringify({ name, description, inputSchema })),
    }))
    .sort((a, b) => b.tokens - a.tokens);
  const total = costs.reduce((sum, { tokens }) => sum + tokens, estimateTokens(instructions));
  const largest =
    tools.length > 1 && costs[0] ? `; the largest is ${costs[0].name}, at ${formatCount(costs[0].tokens)}` : '';
  return `${tools.length} ${tools.length === 1 ? 'tool costs' : 'tools cost'} about ${formatCount(total)} tokens of context in each request, instructions included${largest}.`;
}
