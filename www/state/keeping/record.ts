// What the browser remembers about a run, or about the runs of a race. This is a stored format: add to it, never change it.
import type { Settings } from '#engine';
import type { Plan } from '../../engine/link/plan.ts';

export type StorageTrouble = 'full' | 'blocked' | 'failed';

/** Only `id` to `answered` were in the first format. The settings and `updates` are the first run's. */
export interface RunRecord extends Pick<Settings, 'data' | 'method' | 'hidden'> {
  id: string;
  updates: number;
  savedAt: number;
  /** It has been turned down, so it is not offered again. */
  answered?: boolean;
  /** The Train screen unless given. */
  screen?: 'compare';
  /** Absent for a run that the user trained. */
  origin?: 'replay' | 'lesson';
  /** Each run's settings and how far it got. They may be newer than its file, and then a replay makes up the rest. */
  plans?: Omit<Plan, 'from' | 'on' | 'sources'>[];
  /** Where each run's own data is stored. Runs on the same set share it. */
  dataIds?: (string | undefined)[];
  /** Whether `plans` alone lead to the same weights, so that the files are only a short cut. */
  isReplayable?: boolean;
  /** The size of the files: 0 once they have been dropped. */
  bytes?: number;
}

export function furthestOf({ plans, updates }: RunRecord): number {
  return plans?.[0]?.furthest ?? updates;
}

/** Whether replaying `whole` passes through `part`, which then needs no record of its own. */
export function contains(whole: RunRecord, part: RunRecord): boolean {
  const course = ({ plans = [] }: RunRecord): string =>
    JSON.stringify(
      plans.map(({ settings, changes, below }) => [
        settings,
        below,
        changes?.filter(({ update }) => update <= furthestOf(part)),
      ]),
    );
  return Boolean(whole.isReplayable) && furthestOf(whole) >= furthestOf(part) && course(whole) === course(part);
}
