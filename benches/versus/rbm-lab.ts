// rbm-lab as a contestant, the same in Node and in a page. It trains through the public API.
import type * as Api from '../../www/api/index.ts';
import { Annealer, initSync } from '../../www/engine/extras.ts';
import { secondsSince, type Player, type ReadFile } from './contestant.ts';

export async function rbmLab(api: typeof Api, read: ReadFile, about: string): Promise<Player> {
  // `evaluate` does much besides AIS, so that is timed on the engine itself.
  initSync({ module: await read('extras.wasm') });
  const digits = await read('digits.packed');
  let trainer: Api.Trainer | undefined;
  let model = new Uint8Array();
  const begun = (): Api.Trainer => {
    if (!trainer) throw new Error('no run has begun');
    return trainer;
  };
  return {
    about: () => Promise.resolve(about),
    async begin(recipe) {
      trainer?.close();
      trainer = await api.createTrainer({ ...recipe, chains: recipe.batch });
      return null;
    },
    async train(updates) {
      const start = performance.now();
      await begun().train({ updates });
      return secondsSince(start);
    },
    reconstructionError: async () => (await begun().measure()).reconstructionError.value,
    async open(hidden) {
      model = await read(`model-${hidden}.safetensors`);
      return null;
    },
    anneal({ steps, chains }) {
      const annealer = new Annealer(model);
      const annealing = annealer.annealEvenly(digits, steps, chains);
      const start = performance.now();
      let logZ: unknown;
      while (logZ === undefined) logZ = annealing.advance();
      const seconds = secondsSince(start);
      annealing.free();
      annealer.free();
      return Promise.resolve({ seconds, logZ: (logZ as Api.Quantity).value });
    },
  };
}
