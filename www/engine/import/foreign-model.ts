// Other programs' models, which the readers turn into model files of ours.
import { withLifetime } from '../lifetime.ts';
import { hasProblem } from '../problems.ts';
import type ConvertingService from '../services/converting.ts';
import { compileModule } from '../wasm.ts';
import { openWorker } from '../worker.ts';
import { parseConversion } from './conversion.ts';
import type { ImportCause, ModelReading } from './module.ts';
import type { ReadingHints } from './reading-hints.ts';

/** The ways that an error asks the user to choose between, if it does. */
export function readingsIn(error: unknown): ModelReading[] {
  const problem = hasProblem(error) ? (error.problem as ImportCause) : undefined;
  return problem?.code === 'which-reading' ? problem.readings : [];
}

export function convertModel(file: Blob, { reading, dataHint }: ReadingHints): Promise<Uint8Array<ArrayBuffer>> {
  return withLifetime(async (lifetime) => {
    const service = openWorker<typeof ConvertingService>('converting', lifetime, async () => [
      await compileModule('import'),
      file,
    ]);
    return service.convert().catch(async (error: unknown) => {
      if (!hasProblem(error) || error.problem.code !== 'which-reading') throw error;
      const { columns, conversion } = (await dataHint?.()) ?? {};
      const { low, high } = parseConversion(conversion)?.scale ?? {};
      const areSpins = low === -1 && high === 1;
      return service.convert(reading === undefined ? undefined : Number(reading), columns, areSpins);
    });
  });
}
