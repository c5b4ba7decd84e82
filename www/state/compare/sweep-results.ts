// Every score of a sweep that this browser has, so that going back to earlier settings brings their results back.
import { signal } from '@preact/signals';
import { engineVersion } from '#engine';
import { ignore } from '../../engine/lifetime.ts';
import { namesIn } from '../../engine/link/attachment-names.ts';
import type { Params } from '../../engine/link/scope.ts';
import { isFinished, type Score, type Trial } from '../../engine/sweep.ts';
import { newId, type SweepRecord } from '../keeping/records.ts';
import type { Place } from '../keeping/store.ts';
import type { Workspace } from '../workspace.ts';

const keyOf = ({ settings, updates }: Trial): string => JSON.stringify([settings, updates]);

export class SweepResults {
  readonly isLoaded = signal(false);
  private readonly scores = signal<Record<string, Score[] | undefined>>({});
  /** The records that this page has read or written, with the trials that each holds. */
  private readonly places = new Map<Place, string[]>();

  constructor(private readonly workspace: Workspace) {
    const { pending, services, isLesson } = workspace;
    // Results that were there at once would give a lesson's answer away.
    const listed = isLesson ? Promise.resolve([]) : services.store.list('sweep').catch(() => []);
    void pending.track(listed).then((records) => {
      for (const record of records) {
        this.take(record);
        this.places.set({ id: record.id, savedAt: record.savedAt }, record.trials.map(keyOf));
      }
      this.isLoaded.value = true;
    });
  }

  readonly of = (trial: Trial): Score[] | undefined => this.scores.value[keyOf(trial)];

  set(trial: Trial, scores: Score[] | undefined): void {
    this.scores.value = { ...this.scores.peek(), [keyOf(trial)]: scores };
  }

  /** Another engine's results are not those that the same settings give here. */
  take({ engine, trials }: SweepRecord): void {
    if (engine === engineVersion()) for (const trial of trials) this.set(trial, trial.scores);
  }

  /** Writes the finished trials of the sweep with that link, over any record that has only some of them. */
  keep(link: Params, all: Trial[]): void {
    const { store, shelf, notices, unsettled } = this.workspace.services;
    if (this.workspace.isLesson) return;
    const trials = all
      .map((trial) => ({ ...trial, scores: this.of(trial) ?? [] }))
      .filter(({ scores }) => isFinished(scores));
    const keys = trials.map(keyOf);
    const [place = { id: newId('sweep') }] =
      [...this.places].find(([, held]) => held.every((key) => keys.includes(key))) ?? [];
    this.places.set(place, keys);
    const { attached, pieces } = shelf.listed(namesIn(link));
    const record = { savedAt: Date.now(), engine: engineVersion(), link, trials, attached };
    unsettled
      .track(store.keep('sweep', place, record, pieces))
      .then(ignore, () => notices.show({ code: 'sweep-not-kept' }));
  }
}
