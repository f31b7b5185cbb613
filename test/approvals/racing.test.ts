import { expect, test } from 'vitest';
import { decide } from '../../src/approvals/decisions.ts';
import { startGateway } from '../support/gateway.ts';
import { describeWith } from '../support/needs.ts';
import { localShop } from '../support/shop.ts';

/** The same store, where `meanwhile` runs between the answer to its first query and its next query. */
function interruptedOnce(store, meanwhile) {
  let isFirst = true;
  const db = store.db.withPlugin({
    transformQuery: ({ node }) => node,
    async transformResult({ result }) {
      if (isFirst) {
        isFirst = false;
        await meanwhile();
      }
      return result;
    },
  });
  return { ...store, db };
}

// On SQLite, the interrupted query would keep the only connection.
describeWith('postgres', 'a decision that another overtakes', () => {
  test.each(['chief', 'baba'])('tells %s that the request is approved', async (name) => {
    const site = await startGateway({ shop: localShop().entry }, { database: 'postgres', people: { baba: 'editor' } });
    const decision = { id: (await site.chief.hold('shop__act', {})).approval_id, state: 'approved' };
    const late = interruptedOnce(site.blog, () => decide(site.blog, site.chief.person, decision));

    await expect(decide(late, site[name].person, decision)).rejects.toThrow(/already approved/);
  });
});
