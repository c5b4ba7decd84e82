import { initSync, Player } from '../extras.ts';

export default class DreamingService {
  constructor(module: WebAssembly.Module) {
    initSync({ module });
  }

  /** P(v|h) at the end of chains from noise. One seed gives every model of one width the same starts. */
  fromNoise(model: Uint8Array, count: number, steps: number, seed: number): Float32Array {
    const player = new Player(model);
    player.start(player.noise(count, seed), undefined, seed);
    player.advance(steps, 1);
    const dreams = player.probabilities();
    player.free();
    return dreams;
  }
}
