// Starts the two workers of a run. The page and the public API are both built on this.
import type { Settings, Trainer } from '#engine';
import { startService, type Service } from './bridge.ts';
import { loadSources } from './datasets.ts';
import type MeasuringService from './services/measuring.ts';
import type { default as TrainingService, PreparedData } from './services/training.ts';

export type Ask = <Name extends keyof Trainer>(
  method: Name,
  ...args: Parameters<Trainer[Name]>
) => Promise<ReturnType<Trainer[Name]>>;

export interface Training {
  service: Service<TrainingService>;
  data: PreparedData;
  /** Calls a method of the engine's trainer, between two slices of training. */
  ask: Ask;
}

export async function startTraining(settings: Settings, keepSpecimens: boolean): Promise<Training> {
  const sources = await loadSources(settings);
  const service = await startService<typeof TrainingService>('training', sources, settings, keepSpecimens);
  const ask = (method: keyof Trainer, ...args: unknown[]): Promise<unknown> => service.ask(method, args);
  return { service, data: await service.takeData(), ask: ask as Ask };
}

export function startMeasuring({ training, heldOut }: PreparedData): Promise<Service<MeasuringService>> {
  return startService<typeof MeasuringService>('measuring', training, heldOut);
}
