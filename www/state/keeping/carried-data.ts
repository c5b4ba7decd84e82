import { isDrawing } from '../../engine/import/drawing.ts';
import { forgetOwnData, isOwnData, keepOwnData, nameOfOwnData, titleOf } from '../../engine/own-data.ts';
import type { Plan } from '../../engine/link/plan.ts';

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
