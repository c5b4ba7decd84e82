// Other programs' models, which the readers turn into model files of ours.
import { withLifetime } from '../lifetime.ts';
import { hasProblem } from '../problems.ts';
import type ConvertingService from '../services/converting.ts';
import { compileModule } from '../wasm.ts';
import { openWorker } from '../worker.ts';
import type { ImportCause, ModelReading } from './module.ts';
import type { ReadingHints } from './reading-hints.ts';

/** The ways that an error asks the user to choose between, if it does. */
export function readingsIn(error: unknown): ModelReading[] {
  const problem = hasProblem(error) ? (error.problem as ImportCause) : undefined;
  return problem?.code === 'which-reading' ? problem.readings : [];
}

export function convertModel(file: Blob, { reading, columns }: ReadingHints): Promise<Uint8Array<ArrayBuffer>> {
  return withLifetime(async (lifetime) => {
    const service = openWorker<typeof ConvertingService>('converting', lifetime, async () => [
      await compileModule('import'),
      file,
    ]);
    try {
      return await service.convert(reading === undefined ? undefined : Number(reading));
    } catch (error) {
      const readings = reading === undefined ? readingsIn(error) : [];
      const wanted = readings.length > 0 && (await columns?.());
      const [fitting, another] = readings.flatMap(({ visible }, index) => (visible === wanted ? [index + 1] : []));
      if (fitting === undefined || another !== undefined) throw error;
      return service.convert(fitting);
    }
  });
}
