// The run that the Watch, Train and Inspect screens show, and its link.
import { computed, signal, untracked } from '@preact/signals';
import { resolveSettings, settingSpecs, type Settings, type SettingsInput } from '#engine';
import { areAlike } from '../engine/import/conversion.ts';
import { titleOf } from '../engine/link/attachment-names.ts';
import { ignore } from '../engine/lifetime.ts';
import type { Pace } from '../engine/pace.ts';
import { hasProblem, workerDied } from '../engine/problems.ts';
import { readSavedFile } from '../engine/saved-file.ts';
import { afterFading, differences, withChanges } from '../engine/schedule.ts';
import type { RunRecord } from './keeping/records.ts';
import { choice, whole, type Bound } from './link/params.ts';
import type { Notice } from './notices.ts';
import { planToParams, replayFromParams } from '../engine/link/plan-params.ts';
import { dataChoiceOf, planOfRecipe, type Plan } from '../engine/plan.ts';
import { RunSlot } from './run/run-slot.ts';
import type { Run } from './run/run.ts';
import { effectDuring, until } from './waiting.ts';
import type { Workspace } from './workspace.ts';

const SCOPE = 'train';
export const PACES = ['auto', '1', '3', '10', '30', '100', '300', 'max'] as const;
const MAX_UPDATES = 1e12;

/** Playing pauses at `until`, once. */
export const PARAMS = { scope: SCOPE, params: { pace: choice(PACES), until: whole(0, 0, MAX_UPDATES) } };
/** Both screens look at the same hidden unit. They are numbered from 0, as the rows of W are in a model file. */
export const UNIT_PARAM = { scope: SCOPE, prefix: 'view.', params: { unit: whole(0, 0, 2047) } };

/** How a screen would have the run played, where the link does not say. */
export interface Tempo {
  pace: Pace;
  until: number;
}

export class Session {
  tempo: Tempo = { pace: 'auto', until: 0 };
  readonly slot: RunSlot;
  readonly params: Bound<typeof PARAMS.params>;
  readonly run = computed(() => this.slot.runs.value[0]);
  /** What the user has asked for, which is ahead of the run while it loads or is in the middle of a slow update. */
  readonly settings = computed((): Settings => {
    const settings = this.slot.loading.value?.[0]?.settings ?? this.run.value?.settings.value ?? resolveSettings({});
    return Object.assign({}, settings, ...this.unconfirmed.value) as Settings;
  });
  readonly isPlaying = computed(() =>
    this.slot.loading.value ? this.playsWhenReady.value : (this.run.value?.isMoving.value ?? false),
  );
  private readonly playsWhenReady = signal(false);
  private readonly unconfirmed = signal<Partial<Settings>[]>([]);

  constructor(private readonly workspace: Workspace) {
    const { link, lifetime, services } = workspace;
    this.slot = new RunSlot(workspace, SCOPE);
    this.params = workspace.params(PARAMS);
    effectDuring(lifetime, () => {
      link.openingsOf(SCOPE);
      untracked(() => void this.openLink());
    });
    effectDuring(lifetime, () => {
      // If a link cannot be opened, the run that stays writes its own back.
      const run = this.run.value;
      if (!run || this.slot.loading.value) return;
      // Watch's own change to PCD stays out of the address, so that a reload tells the story from its start.
      const isUnasked = !run.isTouched.value && run.isDemonstration;
      const plan = { ...run.plan.value, ...(isUnasked && { changes: [] }) };
      // A run file that the link names needs no replay to get where it was saved.
      const at = untracked(() => services.shelf.find(plan.named?.from)?.model?.updates);
      link.set(SCOPE, { ...planToParams(plan), at: at ? String(at) : undefined });
    });
    effectDuring(lifetime, () => {
      const pace = this.pace;
      this.run.peek()?.setPace(pace).catch(services.notices.report);
    });
    this.warnOnceFaded();
  }

  readonly togglePlay = (): void => {
    const run = this.run.value;
    if (this.slot.loading.value) this.playsWhenReady.value = !this.playsWhenReady.value;
    else if (this.isPlaying.value) void run?.pause();
    else if (run) void this.play(run);
  };

  readonly step = (): void => {
    // A press while a run loads is meant for that run.
    this.loaded().then((run) => run?.step(), ignore);
  };

  readonly reset = (): void => {
    this.restart({}, false).catch(this.workspace.services.notices.report);
  };

  /** Live settings change at once; any other starts a new run. A bad value rejects, and nothing changes. */
  readonly apply = async (changes: SettingsInput): Promise<void> => {
    const changed = differences(this.settings.value, withChanges(this.settings.value, changes));
    const specs = settingSpecs().filter(({ name }) => name in changed);
    if (specs.length === 0) return;
    const [loading] = this.slot.loading.value ?? [];
    const hasNoPast = loading ? !loading.at && !loading.from && !loading.named?.from : !this.run.value;
    if (hasNoPast || specs.some(({ live }) => !live)) await this.restart(changed, this.isPlaying.value);
    else await this.workspace.pending.track(this.change(changed));
  };

  /**
   * Starts from update 0 with some settings changed, even if they could have changed in mid-run. An opened model stays if
   * only the data changes, and it fits. Otherwise a notice says that it has been left.
   */
  async restart(changes: SettingsInput, plays: boolean): Promise<boolean> {
    if (this.slot.loading.value?.[0]?.named?.from) await this.loaded();
    const [plan, run] = [this.inPlaceOfTop(changes), this.slot.loading.value ? undefined : this.run.value];
    const name = run?.plan.value.named?.from;
    if (!run || !name) return this.start(plan, plays);
    const changed = Object.keys(changes);
    if (changed.length > 0 && changed.every((setting) => setting in dataChoiceOf(plan.settings))) {
      const isStarted = await this.startOnOtherData(run, name, plan.settings, plays);
      if (isStarted !== undefined) return isStarted;
    }
    const before = { ...run.plan.value, at: run.position.value };
    if (!(await this.start(plan, plays))) return false;
    const goBack = run.isTouched.value ? undefined : () => this.start(before);
    this.slot.notify({ code: 'model-left', name: titleOf(name), goBack });
    return true;
  }

  /** False if something newer was asked for meanwhile. */
  async start(plan: Plan, plays = false): Promise<boolean> {
    this.playsWhenReady.value = plays;
    const isStarted = await this.slot.replace([plan]);
    if (isStarted) this.playIfWanted();
    return isStarted;
  }

  /** Starts a preset with the present seed. */
  async followRecipe(preset: string): Promise<boolean> {
    const plan = planOfRecipe(preset, { seed: this.settings.value.seed });
    const { pace, until } = this.params;
    // A recipe with a length has a stated time, which is that of full speed. Any other is there to be watched.
    if (plan.isTimed) pace.value = 'max';
    else if (pace.value === 'max') pace.value = 'auto';
    until.value = 0;
    return this.start(plan, true);
  }

  /** Freezes the model as it stands, and starts a new RBM on its hidden code. Any label units move up. */
  async addLayer(): Promise<boolean> {
    const settings = this.settings.value;
    const run = await this.loaded();
    if (!run) return false;
    await run.pause();
    return this.start(await run.controller.planOfNextLayer(settings));
  }

  /** Makes the layer below the top one again. */
  async removeLayer(): Promise<boolean> {
    const run = await this.loaded();
    if (!run?.data.below) return false;
    const [plans = [], { value: settings }] = [run.plan.value.below, run.settings];
    const [lower, rest] = [plans.at(-1), plans.length > 1 ? plans.slice(0, -1) : undefined];
    if (lower) return this.start({ ...lower, settings: { ...lower.settings, ...dataChoiceOf(settings) }, below: rest });
    const from = await readSavedFile(new Blob([run.data.below as BlobPart]));
    return this.start({ settings: { ...settings, recognition: 0 }, from });
  }

  resume(record: RunRecord): Promise<boolean> {
    this.playsWhenReady.value = false;
    return this.slot.resume(record);
  }

  readonly openLink = (): Promise<void> => {
    const params = this.workspace.link.paramsOf(SCOPE);
    const read = (onError: (error: unknown) => void): Plan[] => [replayFromParams(params, onError)];
    this.playsWhenReady.value = false;
    return this.slot.openLink(params, read, [{ settings: resolveSettings({}) }]).then(() => this.playIfWanted());
  };

  get pace(): Pace {
    const pace = this.params.pace.value;
    return pace === 'auto' ? this.tempo.pace : pace === 'max' ? pace : Number(pace);
  }

  /** Where playing would pause. Once the rate has faded to zero there is nothing more to learn, so that is one place. */
  nextStop(run: Run): number {
    const isAhead = (stop: number): boolean => stop > run.position.value;
    const asked = [this.params.until.value, run.settings.value.fadeTo].filter(isAhead);
    return Math.min(...(asked.length > 0 ? asked : [this.tempo.until].filter(isAhead)));
  }

  /** Plays as far as `nextStop`. At the end of a layer, a recipe goes on with its next. */
  async play(run: Run): Promise<void> {
    const { notices, unsettled } = this.workspace.services;
    const hasNextLayer = (): boolean => {
      const { fadeTo } = run.settings.value;
      return run.plan.value.above !== undefined && fadeTo > 0 && run.position.value >= fadeTo && !run.isMoving.value;
    };
    notices.forgetFailures();
    const playOn = async (): Promise<void> => {
      if (!hasNextLayer()) await run.play(this.pace, { updates: this.nextStop(run) });
      if (!hasNextLayer()) return;
      const next = await run.controller.planOfNextLayer();
      if (run === this.run.value && !this.slot.loading.value) await this.start(next, true);
    };
    await unsettled.track(playOn()).catch(notices.report);
  }

  /** A new top layer keeps the frozen ones, unless it is to learn from other rows than they did. */
  private inPlaceOfTop(changes: SettingsInput): Plan {
    const [[loading] = [], run] = [this.slot.loading.value, this.run.value];
    const settings = withChanges({ ...this.settings.value, ...(!loading && run?.beforeUnaskedChange()) }, changes);
    const { below, on, named } = loading ?? { ...run?.plan.value, on: run?.data.below };
    const isSameData =
      String(Object.values(dataChoiceOf(settings))) === String(Object.values(dataChoiceOf(this.settings.value)));
    return isSameData ? { settings, below, on, named: named?.on ? named : undefined } : { settings };
  }

  private warnOnceFaded(): void {
    const { lifetime, services } = this.workspace;
    const isFaded = computed(() => {
      const { fadeTo } = this.settings.value;
      return fadeTo > 0 && (this.run.value?.progress.value.updates ?? 0) > fadeTo;
    });
    effectDuring(lifetime, () => {
      if (!isFaded.value) return undefined;
      // Each press of play says it again.
      void this.isPlaying.value;
      const settings = this.settings.peek();
      const changes = afterFading(settings);
      const notice: Notice = {
        code: 'faded',
        update: settings.fadeTo,
        rate: changes.rate,
        goOn: () => this.apply(changes),
      };
      services.notices.show(notice);
      return () => services.notices.dismiss(notice);
    });
  }

  /** As `start`, with the model that `run` was opened from. Nothing, if that does not fit the data. */
  private async startOnOtherData(
    run: Run,
    name: string,
    settings: Settings,
    plays: boolean,
  ): Promise<boolean | undefined> {
    const { shelf } = this.workspace.services;
    const opened = shelf.find(name)?.model;
    if (!areAlike(opened?.conversion, shelf.find(settings.data)?.set?.sources.conversion)) return undefined;
    // A run file belongs to its own data, so only its model goes on.
    const from = opened?.run && (await readSavedFile(new Blob([(await run.ask('model')) as BlobPart])));
    return this.start({ settings, from, named: { from: from ? titleOf(name) : name } }, plays).catch(
      (error: unknown) => {
        if (!hasProblem(error) || workerDied(error)) throw error;
        return undefined;
      },
    );
  }

  private playIfWanted(): void {
    const run = this.run.value;
    if (run && this.playsWhenReady.value && !this.slot.loading.value && !this.isPlaying.value) void this.play(run);
  }

  private async loaded(): Promise<Run | undefined> {
    await until(() => !this.slot.loading.value, this.workspace.lifetime);
    return this.run.value;
  }

  private async change(changed: Partial<Settings>): Promise<void> {
    this.workspace.services.notices.forgetFailures();
    this.unconfirmed.value = [...this.unconfirmed.value, changed];
    try {
      const run = await this.loaded();
      if (run && run.position.value < run.furthest.value) this.slot.keepBeforeBranching();
      await run?.change(changed);
    } finally {
      this.unconfirmed.value = this.unconfirmed.value.filter((other) => other !== changed);
    }
  }
}
