// A slow measurement gets a worker to itself, so that it holds up neither training nor the quick readings.
import type { AfterSteps, Evaluation } from '#engine';
import type { WithoutZ } from './extras.ts';
import { withLifetime } from './lifetime.ts';
import { lastOf, resultsOf, type Following } from './results.ts';
import type { default as SlowMeasuringService, Subject } from './services/slow-measuring.ts';
import { compileModule } from './wasm.ts';
import { openWorker } from './worker.ts';

export interface Measured {
  againstK: AfterSteps[];
  withoutZ: WithoutZ;
  evaluate: Evaluation;
}

/** `onResult` hears of every result, the last too. `isEnough` must not end the work before the first. */
export function measure<Name extends keyof Measured>(
  name: Name,
  subject: Subject,
  following: Following,
  onResult?: (result: Measured[Name]) => unknown,
): Promise<Measured[Name]> {
  return withLifetime(async (lifetime) => {
    const service = openWorker<typeof SlowMeasuringService>('slow-measuring', lifetime, async () => [
      await compileModule('extras'),
      name,
      subject,
    ]);
    return (await lastOf(resultsOf(service.advance, subject.model, following), onResult)) as Measured[Name];
  }, following.signal);
}
