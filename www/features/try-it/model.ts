// The model in play, with its data, in a worker that lives only while the screen is shown.
import { useLayoutEffect, useState } from 'preact/hooks';
import { loadAsset } from '../../engine/assets.ts';
import type { Sources } from '../../engine/data-source.ts';
import { loadSources } from '../../engine/datasets.ts';
import { layoutOf, type Layout } from '../../engine/layout.ts';
import { ignore, lifetimeWithin } from '../../engine/lifetime.ts';
import type { default as TryItService, Overview } from '../../engine/services/try-it.ts';
import { compileModule } from '../../engine/wasm.ts';
import { openWorker, type Service } from '../../engine/worker.ts';
import type { Run } from '../../state/run/run.ts';
import { Session } from '../../state/session.ts';
import { useWorkspace } from '../../ui/context.ts';
import { useLifetime, useQuery } from '../../ui/use-query.ts';
import { PLAY_PARAMS } from './params.ts';

interface Origin {
  file: Uint8Array;
  sources: Sources;
  dataName: string;
  /** For the Train screen's model: its run, and the update at which it was copied. */
  copied?: { run: Run; update: number };
}

export interface Model extends Overview, Pick<Origin, 'dataName' | 'copied'> {
  service: Service<TryItService>;
  /** The top RBM's visible units, which for a plain model are the pixels. */
  units: Layout;
  /** Whether drawings are centred and scaled as MNIST's digits are. */
  isDigits: boolean;
}

async function pretrained(name: string): Promise<Origin> {
  const loading = [
    loadAsset(`models/${name}.safetensors${name === 'cd' || name === 'pcd' ? '' : '.gz'}`),
    loadSources({ data: 'mnist', binarize: 'threshold' }),
  ] as const;
  const [file, sources] = await Promise.all(loading);
  return { file, sources, dataName: 'mnist' };
}

async function copyOf(run: Run): Promise<Origin> {
  const { model: file, update } = await run.presentCopy();
  const { training, heldOut } = run.data.pictures ?? run.data;
  const sources = { training: { packed: training }, heldOut: heldOut && { packed: heldOut } };
  return { file, sources, dataName: run.dataName, copied: { run, update } };
}

async function open({ file, sources, dataName, copied }: Origin, lifetime: AbortSignal): Promise<Model> {
  const service = openWorker<typeof TryItService>('try-it', lifetime, async () => [
    await compileModule('extras'),
    file,
    sources,
  ]);
  const overview = await service.overview();
  const { summary, weights, hidden, classes, below } = overview;
  const visible = {
    shape: summary.shape,
    columns: weights.length / hidden,
    classes: classes.length > 0 ? classes : undefined,
  };
  return {
    ...overview,
    service,
    units: layoutOf(visible, below),
    isDigits: dataName === 'mnist' || dataName === 'mnist-test',
    dataName,
    copied,
  };
}

/**
 * The last model stays on screen until the next is ready, and `onReady` is called just before that takes over. `reload`
 * tries again, or copies a run's model anew.
 */
export function useModel(onReady: (model: Model) => void): {
  model?: Model;
  isStale: boolean;
  failure?: unknown;
  reload: () => void;
} {
  const [workspace, screen] = [useWorkspace(), useLifetime()];
  const [reloads, setReloads] = useState(0);
  const choice = workspace.params(PLAY_PARAMS).model.value;
  const session = choice === 'train' ? workspace.get(Session) : undefined;
  const run = session?.run.value;
  // While a run trains, a copy stays put: each new one would restart whatever is being watched.
  const restingAt = run && !run.isMoving.value ? run.progress.value.updates : undefined;

  const load = async (): Promise<{ model: Model; choice: string; life: AbortController }> => {
    const life = lifetimeWithin(screen);
    const model = await open(await (run ? copyOf(run) : pretrained(choice)), life.signal).catch((error: unknown) => {
      life.abort();
      throw error;
    });
    if (choice === workspace.params(PLAY_PARAMS).model.value) onReady(model);
    return { model, choice, life };
  };
  const query = useQuery(() => (session && !run ? undefined : load), [choice, run, restingAt, reloads], {
    onError: ignore,
  });
  const loaded = query.answer.value;
  useLayoutEffect(() => () => loaded?.life.abort(), [loaded]);

  const failure = query.error.value ?? session?.slot.failure.value;
  const reload = (): void => (session?.slot.failure.value ? void session.openLink() : setReloads(reloads + 1));
  return { model: loaded?.model, isStale: !failure && loaded?.choice !== choice, failure, reload };
}
