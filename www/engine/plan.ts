// A plan fixes every bit of a run. It is plain data, which `Controller` carries out.
import { presetLayers, resolveSettings, settingSpecs } from '#engine';
import type { ScheduleEntry, Settings, SettingsInput } from '#engine';
import type { Sources } from './data-source.ts';
import { readHistory } from './history-file.ts';
import type { LayerToCome } from './history.ts';
import type { SavedFile } from './saved-file.ts';
import { definedIn, differences, settingsAfter, withChanges } from './schedule.ts';

export const MAX_LAYERS = 3;

export interface Change {
  /** It holds once this many updates are done. */
  update: number;
  settings: SettingsInput;
}

/** How one RBM is trained. */
export interface LayerPlan {
  settings: Settings;
  /** Unless given: those of the run file, or none. */
  changes?: Change[];
  /** The update to replay to. */
  at?: number;
}

/** The layer in training, with those around it in a stack. */
export interface Plan extends LayerPlan {
  /** The furthest update that it had reached, if it was rewound. */
  furthest?: number;
  /** How each frozen layer was made, from the pixels upwards, unless one came from a file. */
  below?: LayerPlan[];
  /** The layers that a recipe has still to train. Unless given: those that the run file names. */
  above?: LayerToCome[];
  /** Whether a layer that is given no length trains until its rate has faded to zero. */
  isTimed?: boolean;
  /** A model to begin with, or a run to resume. */
  from?: SavedFile;
  /** The changes with which a resumed run goes on. Even if empty, they end any future that it was rewound from. */
  resumesWith?: SettingsInput;
  /** The model file of the frozen layers, which saves replaying `below`. */
  on?: Uint8Array;
  /** The data, if it has been read already. */
  sources?: Sources;
  /** What a link calls the file that the run began `from`, or that has the layers which it stands `on`. */
  named?: {
    from?: string;
    on?: string;
    /** The checkpoints before `from`. With this, even if it is empty, the files are models that are only scored. */
    earlier?: string[];
  };
}

/** All the layers of a stack learn from the same rows. */
export function dataChoiceOf({ data, binarize, digits, rows }: Settings): Partial<Settings> {
  return { data, binarize, digits, rows };
}

/**
 * The one way from a recipe, and the settings beside it, to a plan. Those settings hold for every layer, except that only
 * the top one has label units. With a model file `from` or `on`, the recipe goes on from the layers that it has.
 */
export function planOfRecipe(
  preset: string | undefined,
  given: SettingsInput,
  { from, on }: { from?: SavedFile; on?: SavedFile } = {},
): Plan {
  const recipe = preset === undefined ? [resolveSettings({})] : presetLayers(preset);
  const done = Math.min(recipe.length - 1, from ? from.layers - 1 : (on?.layers ?? 0));
  const [first, ...later] = recipe.slice(done) as [Settings, ...Settings[]];
  const toCome: LayerToCome[] =
    preset === undefined ? readHistory(from?.run?.history).above : later.map((settings) => ({ settings }));
  const givenTo = (isTop: boolean): SettingsInput =>
    definedIn(isTop ? given : { ...given, labelUnits: undefined, recognition: undefined });
  const above = toCome.map((layer, index) => ({
    ...layer,
    settings: withChanges(layer.settings, givenTo(index === toCome.length - 1)),
  }));
  const [own, isTimed] = [givenTo(above.length === 0), first.fadeTo > 0 || above.length > 0];
  if (from?.run) {
    const resumesWith = { ...(preset && changesMadeBy(withChanges(first, own), first)), ...own };
    return { settings: from.run.settings, from, resumesWith, above, isTimed };
  }
  const ofFile = { hidden: from?.hidden, labelUnits: (from ?? on)?.classes.length ? true : undefined };
  return { settings: withChanges(first, { ...definedIn(ofFile), ...own }), from, on: on?.bytes, above, isTimed };
}

/** To a resumed run, a recipe gives its live settings, and only those fixed ones that it has an opinion on. */
function changesMadeBy(wanted: Settings, recipe: Settings): SettingsInput {
  const usual = resolveSettings({});
  const given = settingSpecs().filter(({ name, live }) => live || (name !== 'hidden' && recipe[name] !== usual[name]));
  return Object.fromEntries(given.map(({ name }) => [name, wanted[name]]));
}

export function scheduleOf({ settings, changes = [] }: LayerPlan): ScheduleEntry[] {
  let schedule = [{ from: 0, settings }];
  // As in a trainer, each change replaces whatever was planned from its update on.
  for (const { update, settings: changed } of changes) {
    const entry = { from: update, settings: withChanges(settingsAfter(schedule, update), changed) };
    schedule = [...schedule.filter(({ from }) => from < update), entry];
  }
  return schedule;
}

export function planOfSchedule(schedule: ScheduleEntry[]): { settings: Settings; changes: Change[] } {
  const [{ settings }, ...later] = schedule as [ScheduleEntry, ...ScheduleEntry[]];
  const changes = later.map((entry, index) => ({
    update: entry.from,
    settings: differences(schedule[index]?.settings ?? settings, entry.settings),
  }));
  return { settings, changes };
}
