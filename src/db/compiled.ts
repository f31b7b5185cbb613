import { type Compilable, CompiledQuery } from 'kysely';
import { markForPreparing } from './prepared.ts';
import type { Store } from './store.ts';

type Build<Values extends unknown[], Row> = (store: Store, ...values: Values) => Compilable<Row>;

/**
 * For a query that runs with every request, where building and planning it cost more than running it. `build` is
 * called once for each dialect, and has to use each of its values once, in their order.
 */
export function rowsCompiledOnce<Values extends unknown[], Row>(
  build: Build<Values, Row>,
): (store: Store, ...values: Values) => Promise<Row[]> {
  const texts: Partial<Record<Store['dialect'], string>> = {};
  return async (store, ...values) => {
    const text = texts[store.dialect] ?? markForPreparing(build(store, ...values).compile().sql);
    texts[store.dialect] = text;
    return (await store.db.executeQuery<Row>(CompiledQuery.raw(text, values))).rows;
  };
}

/** The same for a query of at most one row. */
export function compiledOnce<Values extends unknown[], Row>(
  build: Build<Values, Row>,
): (store: Store, ...values: Values) => Promise<Row | undefined> {
  const findRows = rowsCompiledOnce(build);
  return async (store, ...values) => (await findRows(store, ...values))[0];
}
