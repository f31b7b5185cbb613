import { EnglishRefusal } from '../../../base/refusal.ts';
import type { Schema } from './schema.ts';

const MAX_COPIED_CHARACTERS = 100_000;

export class OverBudget extends EnglishRefusal {
  constructor() {
    super('its schema is too large once it is written as this provider needs it');
  }
}

/** Writing out references can double a schema at each level. This stops that early. */
export class Budget {
  #left = MAX_COPIED_CHARACTERS;

  /** Counts one more copy of the schema, and returns it. */
  charge(schema: Schema): Schema {
    this.#left -= JSON.stringify(schema).length;
    if (this.#left < 0) throw new OverBudget();
    return schema;
  }
}
