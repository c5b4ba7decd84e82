// One run as the page sees it: a controller, and signals that follow it.
import { batch, computed, signal, type Signal } from '@preact/signals';
import { resolveSettings } from '#engine';
import type { Progress, RunState, Settings, SettingsInput, Snapshot, ScheduleEntry } from '#engine';
import { Controller, type ReplayBelow } from '../../engine/controller.ts';
import type { Sources } from '../../engine/data-source.ts';
import { layoutOf, type Layout } from '../../engine/layout.ts';
import { ignore, lifetimeWithin, onAbort } from '../../engine/lifetime.ts';
import { titleOf } from '../../engine/link/attachment-names.ts';
import type { ModelCopy } from '../../engine/model-copies.ts';
import { sleep, type Pace } from '../../engine/pace.ts';
import { planOfSchedule, type Plan } from '../../engine/plan.ts';
import { wasOutOfMemory, workerDied } from '../../engine/problems.ts';
import type { SavedFile } from '../../engine/saved-file.ts';
import { areSame, settingsAfter } from '../../engine/schedule.ts';
import type { Goal, PreparedData } from '../../engine/services/training.ts';
import type { Ask, Training } from '../../engine/training.ts';
import type { Workspace } from '../workspace.ts';
import { copiesOf, withCopies } from './checkpoints.ts';
import { Measurements } from './measurements.ts';

/** `seeking` is replaying, at full speed, to a chosen update. */
type Activity = 'paused' | 'playing' | 'seeking';

/** Each answer redraws the counters, which costs the trainer time where cores are short. */
const POLL_MILLISECONDS = { usual: 60, sparing: 180 };
/** The share of the time spent in updates, above which it is no longer the pace that holds training back. */
const FLAT_OUT_SHARE = 0.6;

/** A snapshot for pictures of one update. `isNext` says that it is a preview of the update to come. */
export type ShownUpdate = Snapshot & { isNext: boolean };

export class Run {
  readonly data: PreparedData & { summary: Layout };
  readonly dataName: string;
  /** The set as it was read, unless it is built in. */
  readonly ownData: Sources | undefined;
  /** With either of these, the seed and the settings no longer lead to the present weights. */
  readonly beganFromModel: boolean;
  readonly mixedEngines: boolean;
  readonly measurements: Measurements;
  readonly ask: Ask = (method, ...args) => this.controller.ask(method, ...args);

  readonly progress: Signal<Progress>;
  readonly activity = signal<Activity>('paused');
  /** Where the replay in hand is going. */
  readonly target = signal<number>();
  /** Set during a race, whose runs pause for a moment after every round. */
  readonly isRacing = signal(false);
  readonly isMoving = computed(() => this.activity.value !== 'paused' || this.isRacing.value);
  /** Whether the user has trained or changed it, as against only replaying or opening it. */
  readonly isTouched = signal(false);
  /** Whether it is the default run, played unasked. Every visit gives that again, so it need not be kept. */
  isDemonstration = false;
  /** The furthest update reached on the present branch. */
  readonly furthest: Signal<number>;
  /** The present update, if the run has been taken back from a later one. */
  readonly rewoundTo = computed(() => {
    const { updates } = this.progress.value;
    return updates < this.furthest.value ? updates : undefined;
  });
  readonly schedule: Signal<ScheduleEntry[]>;
  readonly plan = computed(() => {
    const { below, above } = this.controller.plan;
    return { ...planOfSchedule(this.schedule.value), below, named: this.named, ...(above.length > 0 && { above }) };
  });
  /** The update that the run is at, or is replaying to. A change of settings takes effect there. */
  readonly position = computed(() => this.target.value ?? this.progress.value.updates);
  readonly settings = computed((): Settings => settingsAfter(this.schedule.value, this.position.value));
  /** The updates whose copies wait in the worker to be measured. */
  readonly waiting = signal<number[]>([]);
  /** Why training stopped by itself, until it is started again. */
  failure: unknown;

  /** Its next update may do so again, so that must not be previewed before a setting has been lowered. */
  private ranOutOfMemory = false;
  /** The change that Watch's story made by itself, and the settings before it. */
  private unasked: { before: Settings; changes: SettingsInput } | undefined;
  private following = new AbortController();
  /** A change waits for this, since a trainer that is being replaced would lose it. */
  private restoring: Promise<void> | undefined;
  private effort = { share: 0, measuredAt: -Infinity };

  /** The run lasts until `lifetime` ends. It resolves before any replay to the plan's `at` has finished. */
  static async start(
    plan: Plan,
    workspace: Workspace,
    lifetime: AbortSignal,
    onReplay?: (reached: ReplayBelow) => void,
  ): Promise<Run> {
    const onDeath = workspace.services.notices.report;
    const controller = await Controller.start(plan, lifetime, { keepsCopies: true, onDeath, onReplay });
    const { progress, waiting } = await controller.training.service.status();
    const run = new Run(controller, workspace, lifetime, progress, plan.named, plan.furthest);
    if (plan.at !== undefined && plan.at !== progress.updates) void run.seek(plan.at);
    run.waiting.value = waiting;
    return run;
  }

  private constructor(
    readonly controller: Controller,
    private readonly workspace: Workspace,
    readonly lifetime: AbortSignal,
    progress: Progress,
    private readonly named: Plan['named'],
    furthest = 0,
  ) {
    const { training, history, schedule } = controller;
    this.data = { ...training.data, summary: layoutOf(training.data.summary, training.data.below) };
    this.dataName = controller.plan.settings.data;
    this.ownData = training.ownData;
    this.beganFromModel = controller.beganFromModel;
    this.mixedEngines = controller.mixedEngines;
    this.schedule = signal(schedule);
    this.progress = signal(progress);
    this.furthest = signal(Math.max(furthest, history.furthest, progress.updates));
    const { services } = workspace;
    const names = named?.earlier?.length ? [...named.earlier, named.from ?? ''] : [];
    const files = names.map((name) => ({ title: titleOf(name), file: services.shelf.find(name)?.model as SavedFile }));
    const copies = copiesOf(files, this);
    this.measurements = new Measurements(copies.length > 0 ? withCopies(this, copies) : this, history, services);
    this.measurements.scoring.score(
      ...copies.filter((copy) => !history.likelihoods.some(({ update }) => update === copy.update)),
    );
    services.recovery.onRecover(() => {
      const restored = this.restore();
      this.restoring = restored.catch(ignore);
      return restored;
    }, lifetime);
    services.runs.add(this);
    onAbort(lifetime, () => services.runs.delete(this));
  }

  /** Whether it wants all of a core. */
  get isFlatOut(): boolean {
    return this.effort.share > FLAT_OUT_SHARE && this.isMoving.peek();
  }

  /** Resolves when training stops: at the goal, on a pause, or on a failure. */
  play(pace: Pace, goal: Goal): Promise<void> {
    this.isTouched.value = true;
    return this.follow('playing', this.controller.play(goal, {}, pace));
  }

  /** The same, but unasked. Until the user takes the run over, it counts as a replay. */
  demonstrate(pace: Pace, goal: Goal): Promise<void> {
    const { settings, changes } = this.plan.value;
    this.isDemonstration ||= changes.length === 0 && areSame(resolveSettings({}), settings);
    return this.follow('playing', this.controller.play(goal, {}, pace));
  }

  step(): Promise<void> {
    this.isTouched.value = true;
    return this.workspace.pending.track(this.follow('paused', this.service.step()));
  }

  pause(): Promise<void> {
    return this.workspace.pending.track(this.follow('paused', this.controller.pause()));
  }

  seek(update: number): Promise<void> {
    return this.workspace.pending.track(this.follow('seeking', this.controller.seek(update), update));
  }

  /** Stops for good, without holding up the screen that has moved on to another run. */
  retire(): Promise<void> {
    return this.follow('paused', this.controller.pause().catch(ignore));
  }

  /** A replay always runs at full speed. */
  async setPace(pace: Pace): Promise<void> {
    if (this.activity.peek() === 'playing') await this.service.setPace(pace);
  }

  /** Changes live settings from `position` on. After a rewind, this starts a new branch. */
  async change(changes: SettingsInput, { isAsked = true } = {}): Promise<void> {
    if (this.restoring) await this.restoring;
    if (!isAsked) this.unasked = { before: this.settings.value, changes };
    const update = await this.controller.change(changes, this.target.value);
    // At once: a run that is playing would soon make the old future look like its own past.
    batch(() => {
      this.isTouched.value ||= isAsked;
      if (this.furthest.value <= update) return;
      this.furthest.value = update;
      this.measurements.branchAt(update);
    });
    await this.refresh();
    this.schedule.value = this.controller.schedule;
  }

  /** What a new run must go back to, so that it does not inherit a method and a fading rate that nobody chose. */
  beforeUnaskedChange(): Partial<Settings> {
    const { before, changes = {} } = this.unasked ?? {};
    const stillHolds = (name: keyof Settings): boolean => this.settings.value[name] === changes[name];
    const names = (Object.keys(changes) as (keyof Settings)[]).filter(stillHolds);
    return Object.fromEntries(names.map((name) => [name, before?.[name]]));
  }

  /** A file keeps no particles, so a run that has just been resumed shows those that it is about to use. */
  async updateToShow(present: Snapshot, unit: number): Promise<ShownUpdate> {
    const isResumed = !present.last && present.updates > 0 && !this.isMoving.value && !this.ranOutOfMemory;
    // A run whose weights have exploded has no next update.
    const next = isResumed ? await this.ask('nextSnapshot', unit).catch(ignore) : undefined;
    return { ...(next ?? present), isNext: next !== undefined };
  }

  /** What the map and the health report need. It previews a resumed run's particles in the same way. */
  state({ withWeights }: { withWeights: boolean }): Promise<RunState> {
    return this.ask('runState', withWeights, !this.ranOutOfMemory);
  }

  presentCopy(): Promise<ModelCopy> {
    return this.service.presentCopy();
  }

  async takeCopy(update: number): Promise<ModelCopy | undefined> {
    const [copy] = await Promise.all([this.service.takeCopy(update), this.refresh()]);
    return copy;
  }

  /** The run file, without `ownData`, as of this call. `atFurthest` gives it as it stood before it was rewound. */
  file(atFurthest = false): Promise<Uint8Array> {
    return this.controller.runFile({ furthest: this.furthest.value, ...this.measurements.history() }, atFurthest);
  }

  private get service(): Training['service'] {
    return this.controller.training.service;
  }

  /** Brings the signals up to date with the worker. */
  private async refresh(): Promise<void> {
    const { progress, waiting } = await this.service.status();
    const before = this.progress.value;
    batch(() => {
      if (String(waiting) !== String(this.waiting.value)) this.waiting.value = waiting;
      if (progress.updates === before.updates && progress.seconds === before.seconds) return;
      const now = performance.now();
      const share =
        this.target.value === undefined
          ? (1000 * (progress.seconds - before.seconds)) / (now - this.effort.measuredAt)
          : 1;
      this.effort = { share, measuredAt: now };
      this.progress.value = progress;
      this.furthest.value = Math.max(this.furthest.value, progress.updates);
    });
  }

  /** Shows `activity` until `work` is done, unless other work takes over first. */
  private async follow(activity: Activity, work: Promise<unknown>, target?: number): Promise<void> {
    const { notices, scheduler, unsettled } = this.workspace.services;
    this.following.abort();
    const following = (this.following = lifetimeWithin(this.lifetime));
    const show = (shown: Activity, at?: number): void =>
      batch(() => {
        this.activity.value = shown;
        this.target.value = at;
      });
    const poll = async (): Promise<void> => {
      while (activity !== 'paused' && !following.signal.aborted) {
        await Promise.all([this.refresh(), sleep(POLL_MILLISECONDS[scheduler.isShortOfCores ? 'sparing' : 'usual'])]);
      }
    };
    // A pause shows only once the counters have stopped with it.
    if (activity !== 'paused') {
      this.failure = undefined;
      show(activity, target);
    }
    // `work` fails whenever the worker does, so a failed poll has nothing to add.
    poll().catch(ignore);
    await unsettled.track(work).catch((error: unknown) => notices.report((this.failure = error)));
    await this.refresh().catch(ignore);
    if (!following.signal.aborted) show('paused');
    following.abort();
  }

  /** Replaces whichever worker has died. A new trainer then replays to the update that the old one had reached. */
  private async restore(): Promise<void> {
    const error: unknown = await this.service.progress().then(ignore, (reason: unknown) => reason);
    if (workerDied(error)) {
      this.ranOutOfMemory = wasOutOfMemory(error);
      const [reached, lost] = [this.progress.value.updates, this.waiting.value];
      this.activity.value = 'seeking';
      await this.workspace.pending.track(this.controller.recover().finally(() => (this.activity.value = 'paused')));
      this.measurements.markGaps(lost);
      // Seeking makes the last update again, which for a file's own update would mean all of them.
      if ((await this.service.progress()).updates !== reached) void this.seek(reached);
      else await this.refresh();
    }
    this.measurements.start();
  }
}
