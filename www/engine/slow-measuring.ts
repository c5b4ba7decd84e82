// A slow measurement gets a worker to itself, so that it holds up neither training nor the quick readings.
import type { AfterSteps, Evaluation } from '#engine';
import { withLifetime } from './lifetime.ts';
import type { default as SlowMeasuringService, Subject } from './services/slow-measuring.ts';
import { compileModule } from './wasm.ts';
import { openWorker } from './worker.ts';

export interface Measured {
  againstK: AfterSteps[];
  evaluate: Evaluation;
}

export interface Watching {
  /** Called about ten times a second, with the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Cancels the work, and the call rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** `inTurn` may hold back each slice of the work until a core is free. */
export function measure<Name extends keyof Measured>(
  name: Name,
  subject: Subject,
  { onProgress, signal }: Watching,
  inTurn = <T>(slice: () => Promise<T>): Promise<T> => slice(),
): Promise<Measured[Name]> {
  return withLifetime(async (lifetime) => {
    const service = openWorker<typeof SlowMeasuringService>('slow-measuring', lifetime, async () => [
      await compileModule('extras'),
      name,
      subject,
    ]);
    for (;;) {
      const { share, result } = await inTurn(service.advance).finally(() => signal?.throwIfAborted());
      await Promise.resolve(onProgress?.(share));
      if (result !== undefined) return result as Measured[Name];
    }
  }, signal);
}
