import type { SettingsInput } from '#engine';
import { hasProblem } from '../engine/problems.ts';
import type { Notices } from './notices.ts';

/** Another set has other labels, or none, so no choice of digits is kept, and label units only if it has classes. */
export async function chooseData(
  data: string,
  apply: (changes: SettingsInput) => Promise<void>,
  notices: Notices,
): Promise<void> {
  try {
    await apply({ data, digits: 'all' });
  } catch (error) {
    if (!hasProblem(error) || !['needs-labels', 'too-many-classes'].includes(error.problem.code)) throw error;
    await apply({ data, digits: 'all', labelUnits: false, recognition: 0 });
    notices.show({ code: 'label-units-off' });
  }
}
