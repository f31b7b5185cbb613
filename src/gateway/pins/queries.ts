import { sha256 } from '../../base/secrets.ts';
import { asListed } from '../../client/messages/list-items.ts';
import type { Store } from '../../db/store.ts';
import { type Definitions, definitionsOf, toolsIn } from './definitions.ts';

/** The definitions that are accepted for a server. */
export interface Pins extends Definitions {
  version: string;
}

/** By server. */
export async function findPinVersions({ db }: Store): Promise<Map<string, string>> {
  const rows = await db.selectFrom('pins').select(['server', 'version']).execute();
  return new Map(rows.map(({ server, version }) => [server, version]));
}

/** Gives `known` if that is still what is stored, since reading a server's definitions takes a while. */
export async function findPins({ db }: Store, server: string, known?: Pins): Promise<Pins | undefined> {
  const row = await db
    .selectFrom('pins')
    .select(['version', 'definitions'])
    .where('server', '=', server)
    .where('version', '!=', known?.version ?? '')
    .executeTakeFirst();
  if (!row) return known;
  const { instructions, tools } = JSON.parse(row.definitions);
  return { ...definitionsOf(instructions, tools.map(asListed)), version: row.version };
}

export async function savePins({ db }: Store, server: string, accepted: Definitions): Promise<void> {
  const definitions = JSON.stringify({ instructions: accepted.instructions, tools: toolsIn(accepted) });
  const stored = { version: sha256(definitions), definitions };
  await db
    .insertInto('pins')
    .values({ server, ...stored })
    .onConflict((conflict) => conflict.column('server').doUpdateSet(stored))
    .execute();
}
