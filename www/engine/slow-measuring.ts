// A slow measurement gets a worker to itself, so that it holds up neither training nor the quick readings.
import type { AfterSteps, Evaluation, Likelihoods } from '#engine';
import { startService } from './bridge.ts';
import type { default as SlowMeasuringService, Subject } from './services/slow-measuring.ts';

export interface Measured {
  likelihoods: Likelihoods;
  againstK: AfterSteps[];
  evaluate: Evaluation;
}

export interface Watching {
  /** Called about ten times a second, with the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Cancels the work, and the call rejects with the signal's reason. */
  signal?: AbortSignal;
}

export async function measure<Name extends keyof Measured>(
  name: Name,
  subject: Subject,
  { onProgress, signal }: Watching = {},
): Promise<Measured[Name]> {
  signal?.throwIfAborted();
  const service = await startService<typeof SlowMeasuringService>('slow-measuring', name, subject);
  try {
    for (;;) {
      const { share, result } = await service.advance();
      signal?.throwIfAborted();
      onProgress?.(share);
      if (result !== undefined) return result as Measured[Name];
    }
  } finally {
    service.stop();
  }
}
