import type { Store } from './store.ts';

export async function updateImageSource({ db }: Store, id: string, source_hash: string): Promise<void> {
  await db.updateTable('images').set({ source_hash }).where('id', '=', id).execute();
}
