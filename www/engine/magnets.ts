// The built-in sets of the Ising model, `ising-SIDE-TEMPERATURE`. They take a second to draw, so a worker does that.
import type { Sources } from './data-source.ts';
import { withLifetime } from './lifetime.ts';
import type MagnetsService from './services/magnets.ts';
import { compileModule } from './wasm.ts';
import { openWorker } from './worker.ts';

/** As they are written in the name. The engine checks their ranges. */
export interface Magnet {
  side: string;
  temperature: string;
}

/** Enough for the runs of a race, which start again at every change of a setting. */
const MAX_KEPT = 4;
const kept = new Map<string, Promise<Sources>>();

export function magnetOf(name: string): Magnet | undefined {
  const [, side, temperature] = /^ising-(\d+)-(\d+(?:\.\d+)?)$/.exec(name) ?? [];
  return side && temperature ? { side, temperature } : undefined;
}

export function nameOfMagnet({ side, temperature }: Magnet): string {
  return `ising-${side}-${temperature}`;
}

export function loadMagnet(magnet: Magnet): Promise<Sources> {
  const name = nameOfMagnet(magnet);
  const sources = kept.get(name) ?? withLifetime((lifetime) => draw(magnet, lifetime));
  kept.set(name, sources);
  sources.catch(() => kept.delete(name));
  for (const old of [...kept.keys()].slice(0, -MAX_KEPT)) kept.delete(old);
  return sources;
}

function draw({ side, temperature }: Magnet, lifetime: AbortSignal): Promise<Sources> {
  const args = async (): Promise<[WebAssembly.Module]> => [await compileModule('extras')];
  return openWorker<typeof MagnetsService>('magnets', lifetime, args).draw(side, temperature);
}
