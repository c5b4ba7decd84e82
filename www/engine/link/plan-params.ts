// How a plan is written in a link.
import { checkValue, engineVersion, presetLayers, resolveSettings, type Settings, type SettingsInput } from '#engine';
import { dataChoiceOf, planOfRecipe, type Change, type LayerPlan, type Plan } from '../plan.ts';
import { problemError } from '../problems.ts';
import { differences, withChanges } from '../schedule.ts';
import type { Params } from './scope.ts';

const LAYER_PREFIXES = ['layer1.', 'layer2.'];
const UPDATES = { kind: 'whole', min: 0, max: 1e12 } as const;

/** Every parameter that a plan can set; those at their defaults are undefined. */
export function planToParams(plan: Plan): Record<string, string | undefined> {
  const usual = resolveSettings({});
  const ofLayers = LAYER_PREFIXES.flatMap((prefix, index) => {
    const { settings = usual, changes, at } = plan.below?.[index] ?? {};
    const params = {
      ...layerToParams({ settings: { ...settings, ...dataChoiceOf(usual) }, changes }),
      at: at?.toString(),
    };
    return Object.entries(params).map(([name, text]) => [prefix + name, text] as const);
  });
  const params = {
    ...Object.fromEntries(ofLayers),
    ...layerToParams(plan),
    from: plan.named?.from,
    on: plan.named?.on,
  };
  const isPlain = Object.values(params).every((text) => text === undefined);
  return { ...params, engine: isPlain ? undefined : String(engineVersion()), preset: undefined };
}

function layerToParams({ settings, changes = [] }: LayerPlan): Record<string, string | undefined> {
  const unusual = differences(resolveSettings({}), settings);
  const pairs = (values: SettingsInput): string[] => Object.entries(values).map(([name, value]) => `${name}=${value}`);
  return {
    ...Object.fromEntries(Object.keys(settings).map((name) => [name, unusual[name as keyof Settings]?.toString()])),
    changes: changes.map((change) => `${change.update}:${pairs(change.settings).join(',')}`).join(';') || undefined,
  };
}

/** The parameters that describe runs: not the screen's own, and not those of a view, such as `view.chart`. */
export function runParams(params: Params, ofScreen: string[]): Params {
  const isOfRun = (name: string): boolean => name !== 'engine' && !name.startsWith('view.') && !ofScreen.includes(name);
  return Object.fromEntries(Object.entries(params).filter(([name]) => isOfRun(name)));
}

/** The run of a link to the Train screen. Without `at` it goes as far as its last change, and so has its last settings. */
export function replayFromParams(params: Params, onError: (error: unknown) => void): Plan {
  const { at, ...ofPlan } = runParams(params, ['pace', 'until']);
  const plan = planFromParams(ofPlan, onError);
  try {
    return { ...plan, at: Number(checkValue('at', at ?? String(plan.changes?.at(-1)?.update ?? 0), UPDATES)) };
  } catch (error) {
    onError(error);
    return plan;
  }
}

/** Keeps every good parameter, and hands each bad one's error to `onError`. */
export function planFromParams(params: Params, onError: (error: unknown) => void): Plan {
  const { preset, from, on, ...given } = params;
  const attempt = <T>(read: () => T, fallback: T): T => {
    try {
      return read();
    } catch (error) {
      onError(error);
      return fallback;
    }
  };
  const readLayer = (prefix: string): { pairs: Params; changes: Change[] } => {
    const own = Object.entries(given)
      .filter(([name]) => (LAYER_PREFIXES.find((each) => name.startsWith(each)) ?? '') === prefix)
      .map(([name, text]) => [name.slice(prefix.length), text] as const);
    const isGood = ([name, text]: readonly [string, string]): boolean =>
      name !== 'changes' &&
      !(prefix && name === 'at') &&
      attempt(() => Boolean(resolveSettings({ [name]: text })), false);
    const [pairs, changes] = [Object.fromEntries(own.filter(isGood)), given[`${prefix}changes`]];
    return { pairs, changes: attempt(() => (changes ? changes.split(';').map(readChange) : []), []) };
  };
  const known = attempt(() => (preset !== undefined && presetLayers(preset) ? preset : undefined), undefined);
  const top = readLayer('');
  const { settings: first, above = [] } = planOfRecipe(known, top.pairs);
  // A link is of its top layer, so a recipe's other layers are replayed to their ends.
  const layers = [first, ...above.map(({ settings }) => settings)];
  const plan = { settings: layers.pop() ?? first, changes: top.changes };
  if (from && on) onError(problemError({ code: 'from-and-on' }));
  // The file has all the layers below.
  if (from || on) return { ...plan, named: from ? { from } : { on } };
  const below = LAYER_PREFIXES.flatMap((prefix, index): LayerPlan[] => {
    if (!layers[index] && !Object.keys(given).some((name) => name.startsWith(prefix))) return [];
    const { pairs, changes } = readLayer(prefix);
    const settings = withChanges(layers[index] ?? resolveSettings({}), pairs);
    const length = (): string => checkValue(`${prefix}at`, given[`${prefix}at`] ?? String(settings.fadeTo), UPDATES);
    return [{ settings, changes, at: Number(attempt(length, '0')) }];
  });
  return below.length > 0 ? { ...plan, below } : plan;
}

/** For a screen whose runs all start from their seeds, and where `from` and `on` are therefore no parameters. */
export function settingsFromParams(params: Params, onError: (error: unknown) => void): Settings {
  const { settings, named } = planFromParams(params, onError);
  const known = Object.keys(settings);
  if (named) onError(problemError({ code: 'unknown-parameter', name: named.from ? 'from' : 'on', known }));
  return settings;
}

function readChange(text: string): Change {
  const [, update, pairs] = /^(\d{1,12}):(\w+=[^,=]+(?:,\w+=[^,=]+)*)$/.exec(text) ?? [];
  if (!update || !pairs) throw problemError({ code: 'bad-changes', value: text.slice(0, 40) });
  const settings = Object.fromEntries(pairs.split(',').map((pair) => pair.split('='))) as SettingsInput;
  resolveSettings(settings);
  return { update: Number(update), settings };
}
