// The user's own data, on its way between a kept run and the sets that this page has read.
import type { DataSource, Sources } from '../../engine/data-source.ts';
import { isDrawing } from '../../engine/import/drawing.ts';
import type { Plan } from '../../engine/plan.ts';
import {
  forgetOwnData,
  isOwnData,
  keepOwnData,
  keptOwnData,
  loadOwnData,
  nameOfOwnData,
  titleOf,
} from '../../engine/own-data.ts';
import { attach, type Attachments } from './attachments.ts';
import type { SetNames } from './records.ts';

export async function attachSet(attachments: Attachments, { training, heldOut, ...rest }: Sources): Promise<SetNames> {
  // Only MNIST's grey levels come in another form, and they are built in.
  const nameOf = (part: DataSource): Promise<string> =>
    attach(attachments, 'data', (part as { packed: Uint8Array }).packed);
  return { ...rest, training: await nameOf(training), heldOut: heldOut && (await nameOf(heldOut)) };
}

export async function hasRows(sources: Sources, { training, heldOut }: SetNames): Promise<boolean> {
  const names = await attachSet(new Map(), sources);
  return names.training === training && names.heldOut === heldOut;
}

/** A kept run's set: one that this page has read already, or else the store's copy. Nothing, if neither has it. */
export async function findSet(name: string, wanted: SetNames, attachments: Attachments): Promise<Sources | undefined> {
  const { training, heldOut, ...rest } = wanted;
  // Of sets with the same rows, the one that has the run's own name for it is best.
  for (const known of keptOwnData().sort((a, b) => Number(b === name) - Number(a === name))) {
    const sources = await loadOwnData(known);
    if (!(await hasRows(sources, wanted))) continue;
    const { training, heldOut, ...itsRest } = sources;
    return JSON.stringify(itsRest) === JSON.stringify(rest) ? sources : { ...rest, training, heldOut };
  }
  const [packed, packedHeldOut] = [attachments.get(training), heldOut ? attachments.get(heldOut) : undefined];
  if (packed && (packedHeldOut || !heldOut))
    return { ...rest, training: { packed }, heldOut: packedHeldOut && { packed: packedHeldOut } };
  return isDrawing(name) ? loadOwnData(name) : undefined;
}

/** Puts a kept run's data among the user's sets, for Reset and the other screens, and starts the plan under that name. */
export async function withCarriedData<T>(plan: Plan, start: (plan: Plan) => Promise<T>): Promise<T> {
  const [{ data: name }, sources] = [plan.settings, plan.sources];
  if (!sources || isDrawing(name)) return start(plan);
  // The command line names a set by its path.
  const title = isOwnData(name) ? titleOf(name) : (name.split(/[\\/]/).findLast(Boolean) ?? name);
  const known = nameOfOwnData(sources);
  const data = known ?? keepOwnData(title, { sources });
  return start({ ...plan, settings: { ...plan.settings, data } }).catch((error: unknown) => {
    if (!known) forgetOwnData(data);
    throw error;
  });
}
