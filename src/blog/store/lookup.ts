import type { Compilable, CompiledQuery } from 'kysely';
import type { Store } from '../../db/store.ts';

/**
 * A query for one row that is built once, for those that most requests make: building takes longer than running.
 * `build` is given stand-ins for the values, so it may pass them to the query but not look at them.
 */
export function lookup<Values extends unknown[], Row>(
  build: (store: Store, ...values: Values) => Compilable<Row>,
): (store: Store, ...values: Values) => Promise<Row | undefined> {
  const standIns: unknown[] = Array.from({ length: build.length - 1 }, () => Symbol());
  const compiled: Partial<Record<Store['dialect'], CompiledQuery<Row>>> = {};
  return async (store, ...values) => {
    const query = compiled[store.dialect] ?? build(store, ...(standIns as Values)).compile();
    compiled[store.dialect] = query;
    const parameters = query.parameters.map((given) =>
      standIns.includes(given) ? values[standIns.indexOf(given)] : given,
    );
    return (await store.db.executeQuery<Row>({ ...query, parameters })).rows[0];
  };
}
