// The model in play, with its data, in a worker that lives only while the screen is shown.
import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { loadAsset, loadOnce } from '../../engine/assets.ts';
import { startService, type Service } from '../../engine/bridge.ts';
import type { Sources } from '../../engine/data-source.ts';
import { loadSources } from '../../engine/datasets.ts';
import type { default as PlayingService, Overview } from '../../engine/services/playing.ts';
import { report } from '../../state/notices.ts';
import type { Run } from '../../state/run.ts';
import { params } from './params.ts';

interface Origin {
  model: Uint8Array;
  sources: Sources;
  dataName: string;
  /** For the Train screen's model: its run, and the update at which it was copied. */
  copied?: { run: Run; update: number };
}

export interface Stage extends Overview, Pick<Origin, 'dataName' | 'copied'> {
  service: Service<PlayingService>;
  hidden: number;
  /** Whether drawings are centred and scaled as MNIST's digits are. */
  isDigits: boolean;
}

const session = signal<typeof import('../../state/session.ts')>();
const loadModel = loadOnce((name) => loadAsset(`models/${name}.safetensors`));

async function pretrained(name: string): Promise<Origin> {
  const [model, sources] = await Promise.all([loadModel(name), loadSources({ data: 'mnist', binarize: 'threshold' })]);
  return { model, sources, dataName: 'mnist' };
}

async function copyOf(run: Run): Promise<Origin> {
  const { model, update, settings } = await run.specimen();
  const { training, heldOut } = run.data;
  const sources = { training: { packed: training }, heldOut: heldOut && { packed: heldOut } };
  return { model, sources, dataName: settings.data, copied: { run, update } };
}

async function stageOf({ model, sources, dataName, copied }: Origin): Promise<Stage> {
  const service = await startService<typeof PlayingService>('playing', model, sources);
  const overview = await service.overview().catch((error: unknown) => {
    service.stop();
    throw error;
  });
  const hidden = overview.weights.length / overview.summary.columns;
  const isDigits = dataName === 'mnist' || dataName === 'mnist-test';
  return { ...overview, service, hidden, isDigits, dataName, copied };
}

/** The last model stays on screen until the next is ready. `reload` tries again, or copies a run's model anew. */
export function useStage(): { stage?: Stage; failure?: unknown; reload: () => void } {
  const [stage, setStage] = useState<Stage>();
  const [failure, setFailure] = useState<unknown>();
  const [reloads, setReloads] = useState(0);
  const choice = params.model.value;
  const trainScreen = choice === 'train' ? session.value : undefined;
  const run = trainScreen?.run.value;
  // While a run trains, a copy stays put: each new one would restart whatever is being watched.
  const restingAt = run?.activity.value === 'paused' ? run.progress.value.updates : undefined;

  useEffect(() => {
    let wanted = true;
    const open = async (): Promise<void> => {
      // Importing the session starts its run, so that waits until it is asked for.
      if (choice === 'train' && !run) return void (session.value = await import('../../state/session.ts'));
      const next = await stageOf(await (run ? copyOf(run) : pretrained(choice)));
      if (wanted) setStage(next);
      else next.service.stop();
    };
    setFailure(undefined);
    open().catch((error: unknown) => wanted && setFailure(error));
    return () => void (wanted = false);
  }, [choice, run, restingAt, reloads]);
  useEffect(() => () => stage?.service.stop(), [stage]);

  return { stage, failure: failure ?? trainScreen?.startFailure.value, reload: () => setReloads(reloads + 1) };
}

/** The answer to the last question asked of a worker. An older answer stays until it comes. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[]): T | undefined {
  const [answer, setAnswer] = useState<T>();
  useEffect(() => void ask().then(setAnswer, report), inputs);
  return answer;
}
