import type { Tool } from '@modelcontextprotocol/client';
import { Refusal } from '../../base/refusal.ts';
import { fold, quote, shorten } from '../../base/text.ts';
import type { Connection } from '../../client/connection.ts';
import { warning } from '../../client/failures/failure.ts';
import { TELL_THE_AUTHOR } from '../../client/failures/fixes.ts';
import { offeredName } from '../../client/tool-names.ts';
import { toolsOf } from '../connections/tools.ts';
import { sizeOfTools } from '../context/size.ts';
import type { Provider } from '../models/choice.ts';
import type { OfferedTool } from '../models/model.ts';
import { adaptSchema } from '../models/tool-schema.ts';
import type { Consent } from '../policy/consent.ts';

/** OpenAI takes 128 tools, and models choose worse well before that. */
const MAX_OFFERED = 64;
const MAX_OFFERED_CHARACTERS = 120_000;
const MAX_DESCRIPTION = 4000;
const MATCHES_GIVEN = 8;

export interface CatalogTool extends OfferedTool {
  connection: Connection;
  tool: Tool;
}

/** Every server's tools, under the names by which the model knows them. */
export class Catalog {
  /** How much of the model's context the tools may take. */
  maxTokens = Infinity;
  #tools = new Map<string, CatalogTool>();

  async refresh(connections: Connection[], provider: Provider, consent: Consent, signal: AbortSignal): Promise<void> {
    const lists = await Promise.all(
      connections.map(async (connection) => ({ connection, tools: await toolsOf(connection, signal) })),
    );
    this.#tools = new Map();
    for (const { connection, tools } of lists) {
      consent.rememberListing(connection.config, tools);
      for (const tool of tools) {
        try {
          const { schema, note } = adaptSchema(tool.inputSchema, provider);
          const name = offeredName(connection.config.name, tool.name, this.#tools);
          const description = shorten(tool.description ?? tool.title ?? tool.name, MAX_DESCRIPTION) + note;
          this.#tools.set(name, { name, description, schema, connection, tool });
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          const message = `The tool ${quote(tool.name)} is left out for the model: ${error.message}.`;
          connection.report(warning('discovery', message, `${TELL_THE_AUTHOR} ringi call can still run it.`));
        }
      }
    }
  }

  get(name: string): CatalogTool | undefined {
    return this.#tools.get(name);
  }

  get all(): CatalogTool[] {
    return [...this.#tools.values()];
  }

  get needsSearch(): boolean {
    return !this.#fits(this.all);
  }

  /** `found` names what searches have found, latest first. The order is the catalog's, so a repeated search changes nothing. */
  offered(found: string[]): CatalogTool[] {
    if (!this.needsSearch) return this.all;
    const fitting = this.#firstThatFit(found.flatMap((name) => this.#tools.get(name) ?? []));
    return this.all.filter((tool) => fitting.includes(tool));
  }

  /** Returns the best matches. Rare words, and words in a tool's name, count for more. */
  search(query: string): CatalogTool[] {
    const words = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(fold(query).replaceAll('_', ' '))];
    const candidates = this.all.map((entry) => ({
      entry,
      name: fold(`${entry.connection.config.name} ${entry.tool.name}`),
      description: fold(entry.description),
      score: [entry.name, entry.tool.name].includes(query.trim()) ? 1000 : 0,
    }));
    for (const { segment: word } of words.filter(({ isWordLike }) => isWordLike)) {
      const hits = candidates.filter(({ name, description }) => name.includes(word) || description.includes(word));
      for (const hit of hits)
        hit.score += Math.log(1 + candidates.length / hits.length) * (hit.name.includes(word) ? 2 : 1);
    }
    const best = candidates.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    return this.#firstThatFit(best.slice(0, MATCHES_GIVEN).map(({ entry }) => entry));
  }

  #fits(tools: OfferedTool[]): boolean {
    if (tools.length > MAX_OFFERED) return false;
    const { characters, tokens } = sizeOfTools(tools);
    return characters <= MAX_OFFERED_CHARACTERS && tokens <= this.maxTokens;
  }

  /** Always at least one, or a large tool could never be called. */
  #firstThatFit(tools: CatalogTool[]): CatalogTool[] {
    const fitting = tools.slice(0, MAX_OFFERED);
    while (fitting.length > 1 && !this.#fits(fitting)) fitting.pop();
    return fitting;
  }
}
