import { measure, type Measured, type Watching } from '../engine/slow-measuring.ts';
import type { Run } from './run.ts';

export interface OfModel<Result> {
  result: Result;
  /** Which model it was. */
  update: number;
  branch: number;
}

/** A slow measurement of a copy of the run's present model, on its training set. Training goes on meanwhile. */
export async function measurePresent<Name extends keyof Measured>(
  run: Run,
  name: Name,
  watching: Watching,
): Promise<OfModel<Measured[Name]>> {
  const branch = run.branch.peek();
  const { model, settings, update } = await run.specimen();
  const { training, heldOut } = run.data;
  const subject = { model, settings, data: { packed: training }, heldOut, annealing: { reverse: true } };
  return { result: await measure(name, subject, watching), update, branch };
}
