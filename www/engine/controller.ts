// Carries a plan out. The page, the API, the commands, races and sweeps all train through this.
import type { Progress, ScheduleEntry, Settings, SettingsInput } from '#engine';
import { readHistory, writeHistory } from './history-file.ts';
import { historyUpTo, type History, type LayerToCome, type Length } from './history.ts';
import { ignore, lifetimeWithin } from './lifetime.ts';
import type { Pace } from './pace.ts';
import { dataChoiceOf, planOfSchedule, scheduleOf, type Change, type Plan } from './plan.ts';
import { readSavedFile } from './saved-file.ts';
import { forkOf, settingsAfter } from './schedule.ts';
import type { Goal } from './services/training.ts';
import { startTraining, type Ask, type Training, type TrainingOptions } from './training.ts';

const REPORT_MILLISECONDS = 100;

/** How far the replay of the frozen layers has got. Layers count from 1. */
export interface ReplayBelow {
  layer: number;
  share: number;
}

interface StartOptions extends Pick<TrainingOptions, 'keepsCopies' | 'onDeath'> {
  onReplay?: (reached: ReplayBelow) => void;
}

export interface Watcher {
  /** `share` goes from 0 to 1. If this throws, training stops and rejects with that error. */
  onProgress?: ((progress: Progress, share: number) => void) | undefined;
  /** Pauses. */
  signal?: AbortSignal | undefined;
}

/** The layer in training. */
interface OpenLayer {
  training: Training;
  life: AbortController;
  /** What it was opened with. */
  plan: Plan;
  above: LayerToCome[];
  schedule: ScheduleEntry[];
  /** The charts that came in its run file. */
  history: History;
  /** What a new worker would begin from, in place of a replay from update 0: a run file, or the opened file. */
  latestFile: Uint8Array | undefined;
}

export class Controller {
  /** Where `play` was last told to stop. */
  goal: Goal = {};
  /** The length of a call to `train` that was ended early. A run file then has it for the layers still to come. */
  private cutShort: Length | undefined;

  /** Replays any frozen layers. The top one then stands at update 0, or at its file's, until it is played. */
  static async start(plan: Plan, lifetime: AbortSignal, options: StartOptions = {}): Promise<Controller> {
    const { settings, sources, from, below = [] } = plan;
    let { on } = plan;
    for (const [index, { at = 0, ...layer }] of on || from ? [] : below.entries()) {
      const lower = { ...layer, settings: { ...layer.settings, ...dataChoiceOf(settings) }, on, sources };
      const frozen = await Controller.start(lower, lifetime);
      const onProgress = (_: Progress, share: number): void => options.onReplay?.({ layer: index + 1, share });
      await frozen.play({ updates: at }, { onProgress });
      on = await frozen.ask('model');
      frozen.layer.life.abort();
    }
    return new Controller(await openLayer({ ...plan, on }, lifetime, options), lifetime, options);
  }

  private constructor(
    private layer: OpenLayer,
    private readonly lifetime: AbortSignal,
    private readonly options: StartOptions,
  ) {}

  readonly ask: Ask = (method, ...args) => this.training.ask(method, ...args);

  get training(): Training {
    return this.layer.training;
  }

  get schedule(): ScheduleEntry[] {
    return this.layer.schedule;
  }

  get history(): History {
    return this.layer.history;
  }

  get latestFile(): Uint8Array | undefined {
    return this.layer.latestFile;
  }

  /** The plan as it now stands, without its files. */
  get plan(): Pick<Plan, 'below' | 'isTimed'> & { settings: Settings; changes: Change[]; above: LayerToCome[] } {
    const { schedule, plan, above } = this.layer;
    return { ...planOfSchedule(schedule), below: plan.below, above, isTimed: plan.isTimed };
  }

  /** With either of these two, the seed and the settings no longer lead to the present weights. */
  get beganFromModel(): boolean {
    const { from, below } = this.layer.plan;
    return (from?.run?.beganFromModel ?? from !== undefined) || (this.training.data.below !== undefined && !below);
  }

  get mixedEngines(): boolean {
    return this.layer.plan.from?.run?.mixedEngines ?? false;
  }

  /** Trains the present layer. It resolves at the goal, or on a pause. */
  async play(goal: Goal, { onProgress, signal }: Watcher = {}, pace: Pace = 'max'): Promise<Progress> {
    const { service } = this.training;
    this.goal = goal;
    // If the worker has gone, the training call below says so.
    const pause = (): void => void service.pause().catch(ignore);
    const start = onProgress && service.progress().catch(ignore);
    const failures: unknown[] = [];
    let isOver = false;
    const report = async (now: Progress): Promise<void> => {
      try {
        const from = await start;
        if (from && failures.length === 0) await Promise.resolve(onProgress?.(now, shareOf(from, now, goal)));
      } catch (error) {
        failures.push(error);
        if (!isOver) pause();
      }
    };
    const reporting =
      onProgress && setInterval(() => void service.progress().then(report, ignore), REPORT_MILLISECONDS);
    signal?.addEventListener('abort', pause);
    try {
      if (!signal?.aborted) await service.train(pace, goal);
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

  pause(): Promise<void> {
    return this.training.service.pause();
  }

  /** Goes back or forward to just after that update. */
  seek(update: number): Promise<void> {
    return this.training.service.seek(update);
  }

  /** Changes live settings after update `at`, or at once if that has passed. Gives which it was. */
  async change(changes: SettingsInput, at?: number): Promise<number> {
    const { layer } = this;
    const { update, schedule } = await layer.training.service.change(changes, at);
    Object.assign(layer, { schedule, history: historyUpTo(update, layer.history) });
    return update;
  }

  /** Trains the present layer on for `length`, and then each that is to come, for its own length or else the same. */
  async train(length: Length, { onProgress, signal }: Watcher): Promise<Progress> {
    const layers = 1 + this.layer.above.length;
    for (let [done, ofLayer] = [0, length]; ; done++) {
      const goal = await this.goalAfter(ofLayer);
      const reportAll = onProgress && ((now: Progress, share: number) => onProgress(now, (done + share) / layers));
      const reached = await this.play(goal, { onProgress: reportAll, signal });
      const [next] = this.layer.above;
      const isFinished =
        reached.updates >= (goal.updates ?? Infinity) || reached.examples >= (goal.examples ?? Infinity);
      this.cutShort = isFinished ? undefined : length;
      if (!next || !isFinished || length.updates === 0) return reached;
      await this.open(await this.planOfNextLayer());
      ofLayer = next.length ?? length;
    }
  }

  /** Freezes the model as it stands, and plans a new RBM on its hidden code: with `settings`, or else the recipe's next. */
  async planOfNextLayer(settings?: Settings): Promise<Plan> {
    const [{ updates: at }, on] = await Promise.all([this.ask('progress'), this.ask('model')]);
    const { below = [], above, isTimed, changes, settings: own } = this.plan;
    const frozen = { settings: own, changes: changes.filter(({ update }) => update < at), at };
    return {
      settings: { ...(settings ?? above[0]?.settings ?? own), ...dataChoiceOf(own) },
      below: this.beganFromModel || this.mixedEngines ? undefined : [...below, frozen],
      above: settings ? [] : above.slice(1),
      ...{ isTimed, on, sources: this.training.ownData },
    };
  }

  /** The run file, without the user's own data. `atFurthest` gives it as it stood before it was rewound. */
  async runFile(charts: Omit<History, 'above'> = this.history, atFurthest = false): Promise<Uint8Array> {
    const { layer, cutShort } = this;
    const above = layer.above.map(({ settings, length = cutShort }) => ({ settings, length }));
    const file = await this.ask('runFile', writeHistory({ ...charts, above }), atFurthest);
    if (!atFurthest) layer.latestFile = file;
    return file;
  }

  /** Replaces a worker that has died. The new one stands at the latest file's update. */
  async recover(): Promise<void> {
    const { plan, latestFile, training } = this.layer;
    const [sources, on] = [training.ownData, training.data.below];
    const saved = latestFile && (await readSavedFile(new Blob([latestFile as BlobPart])));
    await this.open({ ...this.plan, from: saved && { ...saved, sources }, on, sources });
    this.layer.plan = plan;
  }

  private async open(plan: Plan): Promise<void> {
    const old = this.layer;
    this.layer = await openLayer(plan, this.lifetime, this.options);
    old.life.abort();
  }

  /** With no length, a timed recipe trains to its end, and anything else for one epoch. */
  private async goalAfter({ updates, epochs }: Length): Promise<Goal> {
    const start = await this.ask('progress');
    if (updates === undefined && epochs === undefined) {
      const { fadeTo } = settingsAfter(this.schedule, start.updates);
      return this.layer.plan.isTimed && fadeTo > 0 ? { updates: fadeTo } : this.goalAfter({ epochs: 1 });
    }
    return {
      updates: updates === undefined ? undefined : start.updates + updates,
      examples: epochs === undefined ? undefined : start.examples + epochs * this.training.data.summary.rows,
    };
  }
}

function shareOf(start: Progress, now: Progress, goal: Goal): number {
  const of = (count: keyof Goal): number => (now[count] - start[count]) / ((goal[count] ?? Infinity) - start[count]);
  return Math.min(1, Math.max(0, of('updates'), of('examples')) || 0);
}

async function openLayer(plan: Plan, owner: AbortSignal, { keepsCopies, onDeath }: StartOptions): Promise<OpenLayer> {
  const { settings, from, on, sources, resumesWith } = plan;
  const life = lifetimeWithin(owner);
  const training = await startTraining(settings, life.signal, { from, on, sources, keepsCopies, onDeath });
  await bringIntoLine(training, plan);
  let history = readHistory(from?.run?.history);
  if (resumesWith) history = historyUpTo((await training.service.change(resumesWith)).update, history);
  const [schedule, above] = [await training.ask('schedule'), plan.above ?? history.above];
  return { training, life, plan, above, schedule, history, latestFile: from?.bytes };
}

/** Gives the trainer the plan's changes. A kept plan can be newer than its file, which is then left where they part. */
async function bringIntoLine({ ask }: Training, plan: Plan): Promise<void> {
  if (!plan.changes) return;
  const wanted = scheduleOf(plan);
  const fork = plan.from?.run ? forkOf(await ask('schedule'), wanted) : 0;
  if (fork === undefined) return;
  if (fork < (await ask('progress')).updates) await ask('approach', fork);
  await ask('changeAfter', fork, settingsAfter(wanted, fork));
  for (const { from, settings } of wanted) if (from > fork) await ask('changeAfter', from, settings);
}
