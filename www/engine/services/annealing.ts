import { Annealer, initSync, type Measurement } from '../extras.ts';
import { advance, NO_HELP } from '../slices.ts';

/** Makes the annealings that an estimate in another worker lends out. */
export default class AnnealingService {
  private readonly annealer: Annealer;
  private inHand: Measurement | undefined;

  constructor(module: WebAssembly.Module, model: Uint8Array) {
    initSync({ module });
    this.annealer = new Annealer(model);
  }

  begin(lent: unknown): void {
    this.inHand?.free();
    this.inHand = this.annealer.anneal(lent);
  }

  /** Does a slice of the work, and gives the runs after the last. */
  advance(): unknown {
    return advance(this.inHand as Measurement, NO_HELP).found;
  }
}
