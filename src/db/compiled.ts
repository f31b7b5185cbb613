import { type Compilable, CompiledQuery } from 'kysely';
import type { Store } from './store.ts';

/**
 * For a query of one row that runs with every request, where building it costs more than running it. `build` is called
 * once for each dialect, and has to use each of its values once, in their order.
 */
export function compiledOnce<Values extends unknown[], Row>(
  build: (store: Store, ...values: Values) => Compilable<Row>,
): (store: Store, ...values: Values) => Promise<Row | undefined> {
  const texts: Partial<Record<Store['dialect'], string>> = {};
  return async (store, ...values) => {
    const text = texts[store.dialect] ?? build(store, ...values).compile().sql;
    texts[store.dialect] = text;
    return (await store.db.executeQuery<Row>(CompiledQuery.raw(text, values))).rows[0];
  };
}
