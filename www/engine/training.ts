// Starts the two workers of a run: the one that trains, and the one that measures.
import type { Settings, Trainer } from '#engine';
import type { Sources } from './data-source.ts';
import { isBuiltIn, loadSources } from './datasets.ts';
import { NO_CONVERSION } from './import/conversion.ts';
import { problemError } from './problems.ts';
import type { SavedFile } from './saved-file.ts';
import type MeasuringService from './services/measuring.ts';
import type { default as TrainingService, PreparedData } from './services/training.ts';
import { openWorker, type Service } from './worker.ts';

export type Ask = <Name extends keyof Trainer>(
  method: Name,
  ...args: Parameters<Trainer[Name]>
) => Promise<ReturnType<Trainer[Name]>>;

export interface Training {
  service: Service<TrainingService>;
  data: PreparedData;
  /** Its worker starts only if it is asked something. */
  meter: Service<MeasuringService>;
  /** Calls a method of the engine's trainer, between two slices of training. */
  ask: Ask;
  /** What a run file must carry: the set as it was read, unless it is built in. */
  ownData: Sources | undefined;
}

export interface TrainingOptions {
  /** A model to begin with, or a run to resume. A run keeps its own settings, though its data may have a new name. */
  from?: SavedFile;
  /** Without `from`: a model file to train a new layer on. */
  on?: Uint8Array;
  /** The data, if it has been read already. */
  sources?: Sources;
  /** Whether to put copies of the model by, for charts. */
  keepsCopies?: boolean;
  onDeath?: (error: Error) => void;
}

export async function startTraining(
  settings: Settings,
  lifetime: AbortSignal,
  { from, on, keepsCopies = false, onDeath, sources: given }: TrainingOptions,
): Promise<Training> {
  const isOwn = !isBuiltIn(settings.data);
  // A file never gets to name a path that is then read.
  const sources = from?.run && isOwn ? from.sources : (given ?? (await loadSources(settings)));
  if (!sources) throw problemError({ code: 'run-lacks-data', name: settings.data });
  // By this, the model's file says that it has learnt from the user's own data.
  const marked = isOwn ? { ...sources, conversion: sources.conversion ?? NO_CONVERSION } : sources;
  const args = (): ConstructorParameters<typeof TrainingService> => [marked, settings, keepsCopies, from?.bytes, on];
  const service = openWorker<typeof TrainingService>('training', lifetime, args, onDeath);
  const ask = (method: keyof Trainer, ...args: unknown[]): Promise<unknown> => service.ask(method, args);
  const data = await service.takeData();
  return { service, data, meter: openMeter(data, lifetime), ask: ask as Ask, ownData: isOwn ? sources : undefined };
}

export function openMeter(
  { summary, training, heldOut, pictures }: PreparedData,
  lifetime: AbortSignal,
): Service<MeasuringService> {
  const toRecognise = summary.classes && (pictures?.heldOut ?? pictures?.training);
  return openWorker<typeof MeasuringService>('measuring', lifetime, () => [training, heldOut, toRecognise]);
}
