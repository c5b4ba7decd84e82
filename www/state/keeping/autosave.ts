// Keeps a run, or the runs of a race, in a record of their own.
import { signal } from '@preact/signals';
import { ignore, lifetimeWithin } from '../../engine/lifetime.ts';
import type { Run } from '../run/run.ts';
import { namesOf } from '../shelf.ts';
import { effectDuring, until } from '../waiting.ts';
import type { Workspace } from '../workspace.ts';
import { newId, type RunRecord } from './records.ts';
import type { Place } from './store.ts';

const PAUSED_MILLISECONDS = 300;
const PLAYING_MILLISECONDS = 3000;
/** Each try may copy a large data set. */
const RETRY_MILLISECONDS = 60_000;
/** A large run is written less often. */
const BYTES_PER_MILLISECOND = 1000;

export class Autosave {
  /** What was last written. */
  readonly kept = signal<RunRecord>();
  private place: Place & { held?: AbortController };
  private readonly hasChanged = signal(false);
  private readonly saving: AbortController;
  private lastSave: Promise<unknown> = Promise.resolve();

  /**
   * A run that has been replaced still needs its worker for the last save. So `close` aborts `life`, which ends the
   * workers, only after that save. `resumed` is the record that the runs came from, which they go on writing to.
   */
  constructor(
    readonly runs: readonly Run[],
    private readonly life: AbortController,
    private readonly workspace: Workspace,
    private readonly screen: RunRecord['screen'],
    private readonly resumed?: RunRecord,
  ) {
    this.place = { id: resumed?.id ?? newId('run'), savedAt: resumed?.savedAt };
    this.saving = lifetimeWithin(life.signal);
    effectDuring(this.saving.signal, () => {
      void runs.map((run) => [run.progress.value, run.schedule.value, run.measurements.history()]);
      this.hasChanged.value = true;
    });
    workspace.services.unsettled.trackWhile(() => this.hasChanged.value, this.saving.signal);
    this.keepSaving(this.saving.signal).catch(ignore);
  }

  get id(): string {
    return this.place.id;
  }

  private get names(): string[] {
    return this.runs.flatMap((run) => namesOf(run.plan.value));
  }

  /** Leaves the runs' present future in the old record, and goes on in a new one. Gives the old. */
  fork(): RunRecord | undefined {
    const record = this.record(true);
    void this.save(record, true);
    this.place.held?.abort();
    this.place = { id: newId('run') };
    return record;
  }

  /** Keeps the runs as they are, and again once their charts have caught up. Then it ends them. */
  close(): RunRecord | undefined {
    const { keptRuns, unsettled } = this.workspace.services;
    const record = this.record();
    const finish = async (): Promise<void> => {
      await Promise.all([this.save(record), ...this.runs.map((run) => run.retire())]);
      if (record && !record.origin) await Promise.all(this.runs.map((run) => run.measurements.catchUp()));
      await this.save(this.record());
    };
    this.saving.abort();
    keptRuns.closing.set(this.id, unsettled.track(finish().finally(() => this.life.abort())).catch(ignore));
    return record;
  }

  private async keepSaving(lifetime: AbortSignal): Promise<void> {
    for (;;) {
      await until(() => this.hasChanged.value, lifetime);
      const rest = PLAYING_MILLISECONDS + (this.kept.value?.bytes ?? 0) / BYTES_PER_MILLISECOND;
      const isPaused = (): boolean => this.runs.every((run) => !run.isMoving.value);
      await until(isPaused, lifetime, this.workspace.services.keptRuns.trouble.value ? RETRY_MILLISECONDS : rest);
      this.hasChanged.value = false;
      const reached = this.runs.map((run) => run.progress.value);
      await this.save(this.record());
      // New points can wait a moment, but a new update is kept at once.
      await until(
        () => this.runs.some((run, index) => run.progress.value !== reached[index]),
        lifetime,
        PAUSED_MILLISECONDS,
      );
    }
  }

  /** Nothing, if there is nothing to lose. `toTheEnd` has the record open at the furthest update. */
  private record(toTheEnd = false): RunRecord | undefined {
    const { runs, resumed } = this;
    const isFresh = runs.every((run) => run.furthest.value === 0);
    const isTouched = !isFresh && runs.some((run) => run.isTouched.value);
    const isReplayable = this.names.length === 0;
    // Even before its first update a run is kept for its attachments, which a reload must find. A lesson keeps its own.
    if (isFresh && (isReplayable || this.workspace.isLesson)) return undefined;
    if (!isTouched && runs[0]?.isDemonstration) return undefined;
    const { shelf } = this.workspace.services;
    const isAsOpened = runs.every(
      (run) => run.furthest.value <= (shelf.find(run.plan.value.named?.from)?.model?.updates ?? 0),
    );
    const untouched = resumed ? resumed.origin : isAsOpened ? 'opened' : 'replay';
    const plans = runs.map(({ plan, position, furthest: { value: furthest } }) => {
      return { ...plan.value, furthest, at: toTheEnd ? furthest : Math.min(position.value, furthest) };
    });
    return {
      ...{ id: this.id, savedAt: Date.now(), screen: this.screen, isReplayable, bytes: 0 },
      runs: plans as RunRecord['runs'],
      attached: shelf.listed(this.names).attached,
      origin: this.workspace.isLesson ? 'lesson' : isTouched ? undefined : untouched,
    };
  }

  /** The files are asked for at once, so that they are of this moment whatever the runs are told next. */
  private save(record: RunRecord | undefined, atFurthest = false): Promise<unknown> {
    if (!record) return this.lastSave;
    const { store, keptRuns, shelf, unsettled } = this.workspace.services;
    const { place, runs } = this;
    const { pieces } = shelf.listed(this.names);
    // If a worker has died, its last file and the record's plan still lead to the present.
    const asked = Promise.all(runs.map((run) => run.file(atFurthest).catch(() => run.controller.latestFile)));
    const write = async (): Promise<void> => {
      const kept = await keptRuns.keep(place, record, await asked, pieces);
      if (!kept || place !== this.place) return;
      this.kept.value = kept;
      if (!place.held) store.storage.hold(kept.id, (place.held = lifetimeWithin(this.life.signal)).signal);
    };
    return (this.lastSave = unsettled.track(this.lastSave.then(write)));
  }
}
