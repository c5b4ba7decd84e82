// The runs that a screen shows. Only this replaces a run, and it keeps the old one first.
import { batch, computed, signal } from '@preact/signals';
import { engineVersion } from '#engine';
import { ignore, lifetimeWithin, onAbort } from '../../engine/lifetime.ts';
import { Autosave } from '../keeping/autosave.ts';
import type { RunRecord } from '../keeping/records.ts';
import { namesIn } from '../../engine/link/attachment-names.ts';
import type { Params } from '../../engine/link/scope.ts';
import type { Notice } from '../notices.ts';
import { namesOf } from '../shelf.ts';
import { effectDuring, until } from '../waiting.ts';
import type { Workspace } from '../workspace.ts';
import type { ReplayBelow } from '../../engine/controller.ts';
import type { Plan } from '../../engine/plan.ts';
import { Run } from './run.ts';

/** After this, the way back is the File menu. */
const WAY_BACK_MILLISECONDS = 12_000;

export class RunSlot {
  /** The runs, with the record that they are kept in. */
  readonly autosave = signal<Autosave>();
  readonly runs = computed(() => this.autosave.value?.runs ?? []);
  /** What is being set up, while the old runs stay on screen. */
  readonly loading = signal<readonly Plan[]>();
  /** How far that has got with any frozen layers. */
  readonly replayBelow = signal<ReplayBelow>();
  /** Why there are no runs at all. */
  readonly failure = signal<unknown>();
  private readonly hasResumed = signal(false);
  /** The lifetime of the present runs on this screen, and so of the notices about them. */
  private shown = new AbortController();

  /** Ends runs that are still being set up, which for a stack can take minutes. */
  private starting: AbortController | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly screen: 'train' | 'compare',
  ) {
    onAbort(workspace.lifetime, () => {
      this.starting?.abort();
      this.retire();
    });
    // Saving reports storage that is blocked, once there is something to lose.
    if (!workspace.isLesson) workspace.services.unsettled.track(this.findLastRun()).catch(ignore);
  }

  /**
   * False if something newer was asked for meanwhile. If a run cannot start, this rejects and the old ones stay. If the
   * plans name attachments that this browser lacks, there are no runs until the user has given them.
   */
  async replace(plans: readonly Plan[], record?: RunRecord): Promise<boolean> {
    const { workspace } = this;
    // The runs outlive the workspace by as long as it takes to keep them.
    const life = new AbortController();
    const isWanted = (): boolean => this.loading.value === plans && !workspace.lifetime.aborted;
    workspace.services.notices.forgetFailures();
    this.loading.value = plans;
    this.starting?.abort();
    this.starting = life;
    this.replayBelow.value = undefined;
    const onReplay = (reached: ReplayBelow): void => void (this.replayBelow.value = reached);
    try {
      const { runs, names } = await workspace.pending.track(this.start(plans, life.signal, onReplay));
      if (!isWanted()) throw new DOMException('other runs are wanted now', 'AbortError');
      this.starting = undefined;
      batch(() => {
        this.offerWayBack(this.retire());
        this.autosave.value = runs && new Autosave(runs, life, workspace, this.screen, record);
        this.loading.value = this.failure.value = undefined;
        if (!runs) this.startOnceGiven(names, () => this.replace(plans, record));
      });
      if (runs?.some((run) => run.mixedEngines)) this.notify({ code: 'other-engine' });
      return true;
    } catch (error) {
      life.abort();
      if (!isWanted()) return false;
      this.loading.value = undefined;
      throw error;
    }
  }

  /** Opens a link's runs, and reports whatever is wrong with it. `read` hands each bad parameter to its callback. */
  async openLink(params: Params, read: (onError: (error: unknown) => void) => Plan[], usual: Plan[]): Promise<void> {
    const { engine } = params;
    const errors: unknown[] = [];
    try {
      if (!(await this.replace(read((error) => errors.push(error))))) return;
      if (engine !== undefined && engine !== String(engineVersion())) this.notify({ code: 'other-engine' });
    } catch (error) {
      // The link's data may be what failed, and the usual runs are better than none, unless they would pass for the user's own.
      if (this.runs.value.length === 0 && namesIn(params).length > 0) this.failure.value = error;
      else if (this.runs.value.length === 0) await this.replace(usual).catch(() => (this.failure.value = error));
      if (!this.failure.value) errors.push(error);
    }
    errors.forEach(this.workspace.services.notices.report);
  }

  /** False if something newer was asked for meanwhile. */
  async resume(record: RunRecord): Promise<boolean> {
    this.hasResumed.value = true;
    const { keptRuns, notices } = this.workspace.services;
    notices.forgetFailures();
    const opened = await this.workspace.pending.track(keptRuns.open(record));
    return this.replace(opened.plans, opened.record);
  }

  /** Call before a change of settings replaces a future that has been trained already. */
  keepBeforeBranching(): void {
    const autosave = this.autosave.value;
    if (autosave) this.offerWayBack(autosave.fork());
  }

  /** Shows a notice for as long as the present runs are shown. */
  notify(notice: Notice, milliseconds?: number): void {
    const shown = lifetimeWithin(this.shown.signal);
    if (milliseconds) onAbort(AbortSignal.timeout(milliseconds), () => shown.abort());
    this.workspace.services.notices.show(notice, shown.signal);
  }

  /** Gives the names of the plans' attachments, and their runs unless one of those is lacking. */
  private async start(
    wanted: readonly Plan[],
    lifetime: AbortSignal,
    onReplay: (reached: ReplayBelow) => void,
  ): Promise<{ runs?: Run[]; names: string[] }> {
    const { shelf } = this.workspace.services;
    const plans = await Promise.all(wanted.map((plan) => shelf.named(plan)));
    const names = plans.flatMap(namesOf);
    if ((await shelf.gather(names)).length > 0) return { names };
    const start = async (plan: Plan): Promise<Run> =>
      Run.start(await shelf.withFiles(plan), this.workspace, lifetime, onReplay);
    return { names, runs: await Promise.all(plans.map(start)) };
  }

  private startOnceGiven(names: string[], start: () => Promise<unknown>): void {
    const { signal } = this.shown;
    // The user may have opened something else meanwhile, which has brought them.
    const startUnlessBusy = (): unknown =>
      this.loading.value ?? start().catch((error: unknown) => (this.failure.value = error));
    this.workspace.waitFor(this.screen, names, signal).then(startUnlessBusy, ignore);
  }

  private retire(): RunRecord | undefined {
    this.shown.abort();
    this.shown = new AbortController();
    return this.autosave.peek()?.close();
  }

  private offerWayBack(record: RunRecord | undefined): void {
    if (record && !record.origin) this.notify({ code: 'replaced-run', record }, WAY_BACK_MILLISECONDS);
  }

  /** After a reload or a crash. The offer stands until it is answered, or the user trains something else. */
  private async findLastRun(): Promise<void> {
    const { keptRuns, notices } = this.workspace.services;
    const record = await keptRuns.lastOf(this.screen);
    if (!record || this.hasResumed.value) return;
    const [offer, standing] = [{ code: 'last-run', record } as const, lifetimeWithin(this.workspace.lifetime)];
    notices.show(offer, standing.signal);
    effectDuring(standing.signal, () => {
      if (this.hasResumed.value || this.runs.value.some((run) => run.isTouched.value)) notices.dismiss(offer);
    });
    until(() => !notices.shown.value.includes(offer), standing.signal)
      .then(() => (this.hasResumed.value ? undefined : keptRuns.markAnswered(record.id)))
      .finally(() => standing.abort())
      .catch(ignore);
  }
}
