import type { Sources } from '../data-source.ts';
import { initSync, isingSets } from '../extras.ts';

export default class MagnetsService {
  constructor(module: WebAssembly.Module) {
    initSync({ module });
  }

  draw(side: string, temperature: string): Sources {
    const [training, heldOut] = isingSets(side, temperature);
    return { training: { packed: training }, heldOut: { packed: heldOut } };
  }
}
