// Starts the two workers of a run. The page and the public API are both built on this.
import type { Settings, Trainer } from '#engine';
import { keepError } from './file-problems.ts';
import { startService, type Service } from './bridge.ts';
import type { Sources } from './data-source.ts';
import { isBuiltIn, loadSources } from './datasets.ts';
import type { SavedFile } from './saved-file.ts';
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
  /** What a run file must carry: the set as it was read, unless it is built in. */
  ownData: Sources | undefined;
}

/** `from` is a model to begin with, or a run to resume; then `settings` are that run's own, though its data may have a new name. */
export async function startTraining(settings: Settings, keepSpecimens: boolean, from?: SavedFile): Promise<Training> {
  const isOwn = !isBuiltIn(settings.data);
  // A file never gets to name a path that is then read.
  const sources = from?.run && isOwn ? from.sources : await loadSources(settings);
  if (!sources) throw keepError({ code: 'run-lacks-data', name: settings.data });
  const service = await startService<typeof TrainingService>('training', sources, settings, keepSpecimens, from?.bytes);
  const ask = (method: keyof Trainer, ...args: unknown[]): Promise<unknown> => service.ask(method, args);
  return { service, data: await service.takeData(), ask: ask as Ask, ownData: isOwn ? sources : undefined };
}

export function startMeasuring({ training, heldOut }: PreparedData): Promise<Service<MeasuringService>> {
  return startService<typeof MeasuringService>('measuring', training, heldOut);
}
