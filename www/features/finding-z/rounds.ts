// One model's rounds of annealing. Its worker makes each only once the screen wants it.
import { signal } from '@preact/signals';
import { loadAsset } from '../../engine/assets.ts';
import { loadSources } from '../../engine/datasets.ts';
import type { RoundPicture } from '../../engine/extras.ts';
import type { Layout } from '../../engine/layout.ts';
import { wasStopped } from '../../engine/lifetime.ts';
import { resultsOf } from '../../engine/results.ts';
import type { default as FindingZService, ModelWithData } from '../../engine/services/finding-z.ts';
import { compileModule } from '../../engine/wasm.ts';
import { openWorker } from '../../engine/worker.ts';
import type { Run } from '../../state/run/run.ts';
import { until } from '../../state/waiting.ts';
import type { Workspace } from '../../state/workspace.ts';
import { STOPS } from './params.ts';

export class Rounds {
  /** One for each stop of the slider so far. */
  readonly done = signal<RoundPicture[]>([]);
  readonly examples = signal<{ values: Uint8Array; of: Layout }>();
  /** For a run's model: the update at which it was copied. */
  readonly copiedAt = signal<number>();
  /** How many are needed. */
  readonly wanted = signal(1);
  /** How far the next has got, from 0 to 1. */
  readonly share = signal(0);
  readonly failure = signal<unknown>();

  /** `origin` names a built-in model, or is a run whose present model is copied. Without one, nothing is done. */
  constructor(
    origin: string | Run | undefined,
    seed: number,
    private readonly workspace: Workspace,
    private readonly lifetime: AbortSignal,
  ) {
    workspace.pending.trackWhile(() => this.isBehind, lifetime);
    if (origin) this.work(origin, seed).catch((error: unknown) => wasStopped(error) || (this.failure.value = error));
  }

  get isBehind(): boolean {
    return this.done.value.length < this.wanted.value && !this.failure.value;
  }

  private async work(origin: string | Run, seed: number): Promise<void> {
    const [{ lifetime }, { scheduler }] = [this, this.workspace.services];
    const service = openWorker<typeof FindingZService>('finding-z', lifetime, async () => {
      const subject = typeof origin === 'string' ? builtIn(origin) : this.copyOf(origin);
      return [...(await Promise.all([compileModule('extras'), subject])), Math.max(...STOPS), seed];
    });
    const { model, summary, examples } = await service.overview();
    this.examples.value = { values: examples, of: typeof origin === 'string' ? summary : origin.data.summary };
    const rounds = resultsOf<RoundPicture>(service.advance, model, {
      cores: () => scheduler.coresToSpare,
      inTurn: (slice) => scheduler.run(() => 'asked', slice),
      onProgress: (share) => (this.share.value = share * STOPS.length - this.done.value.length),
      signal: lifetime,
    });
    for await (const round of rounds) {
      this.done.value = [...this.done.value, round];
      await until(() => this.isBehind, lifetime);
    }
  }

  private async copyOf(run: Run): Promise<ModelWithData> {
    const { model, update } = await run.presentCopy();
    this.copiedAt.value = update;
    return { model, data: run.data.training, heldOut: run.data.heldOut };
  }
}

/** The digit models are measured on the set that `eval` takes by default, so the two give the same numbers. */
async function builtIn(name: string): Promise<ModelWithData | 'ising'> {
  if (name === 'ising') return name;
  const [model, { training }] = await Promise.all([
    loadAsset(`models/${name}.safetensors`),
    loadSources({ data: name === 'tiny' ? 'bars-and-stripes-2' : 'mnist-test', binarize: 'threshold' }),
  ]);
  return { model, data: (training as { packed: Uint8Array }).packed };
}
