import { methodSpec } from '#engine';
import { titleOf } from '../../engine/link/attachment-names.ts';
import { modelsOf, varying, type Entry, type Lineup } from '../../state/compare/lineup.ts';
import { Race } from '../../state/compare/race.ts';
import type { Run } from '../../state/run/run.ts';
import { RUN_COLOURS, type Colour } from '../../ui/appearance.ts';
import { useWorkspace } from '../../ui/context.ts';
import { dataTitle } from '../../ui/text/data-sets.ts';
import { describeSetting, settingsText } from '../../ui/text/settings.ts';

/** A run as the screen presents it. */
export interface Rival {
  run: Run;
  name: string;
  colour: Colour;
  /** None for a run that trains, one for an opened model, and more for checkpoints. */
  models: number;
}

export const useRace = (): Race => useWorkspace().get(Race);

export function rivalsOf({ slot, running }: Race): Rival[] {
  return slot.runs.value.map((run, index) => {
    return {
      run,
      name: nameOf(run.plan.value, running.value),
      models: modelsOf(run.plan.value).length,
      colour: RUN_COLOURS[index] ?? 'ink',
    };
  });
}

/** Such as "CD-10, Rate 0.05": the method, and whatever else tells this run from the others. */
function nameOf(entry: Entry, lineup: Lineup): string {
  const { settings } = entry;
  const [first, ...later] = modelsOf(entry).map(titleOf);
  // Checkpoints go by their folder, or else by what comes before their numbers.
  if (first)
    return later.length > 0 ? first.replace(/\/[^/]*$|\d[^/]*$/, (rest) => (rest[0] === '/' ? '' : '…')) : first;
  const { method, k } = settings;
  const others = varying(lineup).filter((name) => name !== 'method' && name !== 'k');
  const words = others.map((name) =>
    name === 'data' ? dataTitle(settings.data) : describeSetting(name, settings[name]),
  );
  const methodName = settingsText.options[method];
  return [methodSpec(method).uses.includes('k') ? `${methodName}-${k}` : methodName, ...words].join(', ');
}
