// The training of one layer. A `Trainer` has one of these at a time.
import type { Progress, Settings, SettingsInput } from '#engine';
import { openInspector, type Health } from '../engine/health.ts';
import { historyUpTo } from '../engine/history.ts';
import { ignore, lifetimeWithin, withLifetime } from '../engine/lifetime.ts';
import { withOwnData } from '../engine/saved-file.ts';
import { openMeter, startTraining, type Training, type TrainingOptions } from '../engine/training.ts';

export interface Watcher {
  onProgress?: ((progress: Progress, share: number) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export class Layer {
  readonly meter: ReturnType<typeof openMeter>;

  static async start(settings: Settings, options: TrainingOptions, owner: AbortSignal): Promise<Layer> {
    const life = lifetimeWithin(owner);
    const training = await startTraining(options.from?.run?.settings ?? settings, life.signal, options);
    return new Layer(training, settings, options.from?.run?.history ?? '', life);
  }

  private constructor(
    readonly training: Training,
    public settings: Settings,
    private history: string,
    private readonly life: AbortController,
  ) {
    this.meter = openMeter(training.data, life.signal);
  }

  async change(changes: SettingsInput): Promise<void> {
    const updates = await this.training.service.change(changes);
    this.settings = (await this.training.ask('schedule')).at(-1)?.settings ?? this.settings;
    this.history = historyUpTo(updates, this.history);
  }

  async health(): Promise<Health> {
    const { ask, data } = this.training;
    const [state, window] = await Promise.all([ask('runState', true, true), ask('updateWindow')]);
    const { report } = await withLifetime(
      (lifetime) => openInspector(data, lifetime).checkup(state, window, this.settings),
      this.life.signal,
    );
    const { fit, troubles, remedy } = report;
    return { fit, troubles, remedy };
  }

  async runFile(): Promise<Uint8Array> {
    return withOwnData(await this.training.ask('runFile', this.history), this.training.ownData);
  }

  close(): void {
    this.life.abort();
  }

  async trainFurther(
    start: Progress,
    more: { updates: number; examples: number },
    { onProgress, signal }: Watcher,
  ): Promise<Progress> {
    const { service } = this.training;
    // If the worker has gone, the training call below says so.
    const pause = (): void => void service.pause().catch(ignore);
    const failures: unknown[] = [];
    let isOver = false;
    const report = async (now: Progress): Promise<void> => {
      const shares = [(now.updates - start.updates) / more.updates, (now.examples - start.examples) / more.examples];
      try {
        if (failures.length === 0) await Promise.resolve(onProgress?.(now, Math.min(1, Math.max(...shares) || 0)));
      } catch (error) {
        failures.push(error);
        if (!isOver) pause();
      }
    };
    const reporting = onProgress && setInterval(() => void service.progress().then(report, ignore), 100);
    signal?.addEventListener('abort', pause);
    try {
      await service.train('max', { updates: start.updates + more.updates, examples: start.examples + more.examples });
    } finally {
      isOver = true;
      clearInterval(reporting);
      signal?.removeEventListener('abort', pause);
    }
    const end = await service.progress();
    await report(end);
    if (failures.length > 0) throw failures[0];
    return end;
  }
}
