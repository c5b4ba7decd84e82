import { methodSpec, type Settings } from '#engine';
import { varying, type Lineup } from '../../state/compare/lineup.ts';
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
}

export const useRace = (): Race => useWorkspace().get(Race);

export function rivalsOf({ slot, running }: Race): Rival[] {
  return slot.runs.value.map((run, index) => {
    return { run, name: nameOf(run.plan.value.settings, running.value), colour: RUN_COLOURS[index] ?? 'ink' };
  });
}

/** Such as "CD-10, Rate 0.05": the method, and whatever else tells this run from the others. */
function nameOf(settings: Settings, lineup: Lineup): string {
  const { method, k } = settings;
  const others = varying(lineup).filter((name) => name !== 'method' && name !== 'k');
  const words = others.map((name) =>
    name === 'data' ? dataTitle(settings.data) : describeSetting(name, settings[name]),
  );
  const methodName = settingsText.options[method];
  return [methodSpec(method).uses.includes('k') ? `${methodName}-${k}` : methodName, ...words].join(', ');
}
