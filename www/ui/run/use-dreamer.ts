import type DreamingService from '../../engine/services/dreaming.ts';
import { compileModule } from '../../engine/wasm.ts';
import { openWorker } from '../../engine/worker.ts';
import type { Run } from '../../state/run/run.ts';
import { usePage } from '../context.ts';
import { useWorker } from '../use-query.ts';

export const DREAMS = 12;
export const DREAM_STEPS = 500;

/** Gives what a run's present model makes of noise, when no data gives it a start. */
export function useDreamer(): (run: Run) => Promise<Float32Array> {
  const { scheduler } = usePage();
  const dreamer = useWorker((lifetime) =>
    openWorker<typeof DreamingService>('dreaming', lifetime, async () => [await compileModule('extras')]),
  );
  return async (run) => {
    const model = await run.ask('model');
    return scheduler.run(
      () => 'asked',
      () => dreamer.fromNoise(model, DREAMS, DREAM_STEPS, run.settings.value.seed),
    );
  };
}
