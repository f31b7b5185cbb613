import type { EraStore } from '../../client/session/handshake.ts';
import { stateFile } from '../home.ts';

const file = stateFile('old-era.json', { until: {} as Record<string, number> });

export const eraStore: EraStore = {
  async getLegacyUntil(fingerprint) {
    return file.read().until[fingerprint];
  },
  async saveLegacyUntil(fingerprint, time) {
    file.update((state) => {
      const unexpired = Object.entries(state.until).filter(([, until]) => until > Date.now());
      state.until = { ...Object.fromEntries(unexpired), [fingerprint]: time };
    });
  },
};
