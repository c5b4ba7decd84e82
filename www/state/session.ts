// The run of the Train screen, and its link.
import { computed, effect, signal, untracked } from '@preact/signals';
import { checkValue, engineVersion, resolveSettings, settingSpecs, type SettingsInput } from '#engine';
import type { Pace } from '../engine/pace.ts';
import { startAutosave } from './autosave.ts';
import { sessionRun } from './session-run.ts';
import { shellText } from '../ui/text/shell.ts';
import { linkChoice, linkParam } from './link-param.ts';
import { paramsOf, setParams, whenOpened } from './link.ts';
import { notify, report } from './notices.ts';
import { differences, planFromParams, planToParams, type Plan } from './plan.ts';
import { Run } from './run.ts';

export const SCOPE = 'train';
export const PACES = ['auto', '1', '3', '10', '30', '100', '300', 'max'] as const;
/** Parameters named like this belong to a view of the run, such as `view.chart`, and are not settings. */
const VIEW_PREFIX = 'view.';

export const run = sessionRun;
/** The plan that is being set up, while the old run stays on screen. */
export const loading = signal<Plan>();
/** Why there is no run at all. */
export const startFailure = signal<unknown>();
export const settings = computed(() => loading.value?.settings ?? run.value?.settings.value ?? resolveSettings({}));

export const paceChoice = linkChoice(SCOPE, 'pace', PACES);
export const pace = computed((): Pace => {
  const choice = paceChoice.value;
  return choice === 'auto' || choice === 'max' ? choice : Number(choice);
});

/** Playing pauses here, once. */
const until = linkParam(SCOPE, 'until', 0, { kind: 'whole', min: 0, max: 1e12 });

function playOn(playing: Run): Promise<void> {
  // Once the rate has faded to zero there is nothing more to learn, so playing pauses there too.
  const stops = [until.value, playing.settings.value.fadeTo].filter((stop) => stop > playing.progress.value.updates);
  return playing.play(pace.value, { updates: Math.min(...stops) });
}

/** Whether to play as soon as the run that is loading is ready. */
const playWhenReady = signal(false);
export const isPlaying = computed(() =>
  loading.value ? playWhenReady.value : (run.value?.activity.value ?? 'paused') !== 'paused',
);

/** Replaces the run. If the new one cannot start, this rejects and the old one stays. */
export async function start(plan: Plan, play = false): Promise<Run | undefined> {
  loading.value = plan;
  playWhenReady.value = play;
  try {
    const next = await Run.start(plan);
    if (loading.value !== plan) return void next.dispose();
    run.value?.dispose();
    run.value = next;
    startFailure.value = undefined;
    if (playWhenReady.value) void playOn(next);
    return next;
  } finally {
    if (loading.value === plan) loading.value = undefined;
  }
}

export function togglePlay(): void {
  if (loading.value) playWhenReady.value = !playWhenReady.value;
  else if (run.value) void (isPlaying.value ? run.value.pause() : playOn(run.value));
}

export function reset(): void {
  start({ settings: settings.value, changes: [] }).catch(report);
}

/** Live settings change at once; any other starts a new run. A bad value rejects, and nothing changes. */
export async function applySettings(changes: SettingsInput): Promise<void> {
  const next = resolveSettings({ ...settings.value, ...changes });
  const changed = differences(settings.value, next);
  const specs = settingSpecs().filter(({ name }) => name in changed);
  if (specs.length === 0) return;
  if (run.value && !loading.value && specs.every(({ live }) => live)) return run.value.change(changed);
  await start({ settings: next, changes: [] }, isPlaying.value);
}

export async function openLink(): Promise<void> {
  const { at, engine, ...params } = paramsOf(SCOPE);
  const ofPlan = Object.entries(params).filter(
    ([name]) => !['pace', 'until'].includes(name) && !name.startsWith(VIEW_PREFIX),
  );
  const plan = planFromParams(Object.fromEntries(ofPlan), report);
  if (engine !== undefined && engine !== String(engineVersion())) {
    notify({ tone: 'info', text: () => shellText.otherEngine });
  }
  const opened = await start(plan).catch(async (error: unknown) => {
    if (run.value) {
      // The old run stays, so its link must come back too.
      if (!loading.value) writeLink(run.value.plan.value);
      return report(error);
    }
    // The link's data may be what failed, and the defaults are better than nothing.
    await start({ settings: resolveSettings({}), changes: [] }).then(
      () => report(error),
      () => (startFailure.value = error),
    );
  });
  if (!opened) return;
  // Without `at`, a link goes as far as its last change, so that it shows the settings that it was copied with.
  const target = at === undefined ? plan.changes.at(-1)?.update : readUpdate(at);
  if (target) await opened.seek(target);
}

function readUpdate(text: string): number | undefined {
  try {
    return Number(checkValue('at', text, { kind: 'whole', min: 0, max: 1e12 }));
  } catch (error) {
    return void report(error);
  }
}

function writeLink(plan: Plan): void {
  setParams(SCOPE, { ...planToParams(plan), at: undefined });
}

effect(() => {
  const plan = run.value?.plan.value;
  if (plan) untracked(() => writeLink(plan));
});
effect(() => run.value?.setPace(pace.value));
whenOpened(SCOPE, () => void openLink());
void openLink();
startAutosave();
