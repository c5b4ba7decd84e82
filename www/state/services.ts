import type { Plan } from '../engine/plan.ts';
import type { KeptRuns } from './keeping/kept-runs.ts';
import type { Store } from './keeping/store.ts';
import type { Notices } from './notices.ts';
import type { Pending } from './pending.ts';
import type { Recovery } from './recovery.ts';
import type { Scheduler } from './scheduler.ts';
import type { Shelf } from './shelf.ts';

/** What a page has only one of, however many runs it holds. */
export interface Services {
  readonly notices: Notices;
  readonly recovery: Recovery;
  readonly scheduler: Scheduler;
  readonly store: Store;
  readonly shelf: Shelf;
  readonly keptRuns: KeptRuns;
  /** All unfinished work. When there is none, the page is settled: nothing changes until the user acts. */
  readonly unsettled: Pending;
  readonly runs: Set<{ isFlatOut: boolean; plan: { value: Plan }; measurements: { isBehind: { value: boolean } } }>;
}
