// The compared runs, and their link.
import { batch, computed, signal } from '@preact/signals';
import { engineVersion, resolveSettings, type SettingsInput } from '#engine';
import { shellText } from '../../ui/text/shell.ts';
import type { Colour } from '../appearance.ts';
import { linkChoice, linkParam } from '../link-param.ts';
import { paramsOf, setParams, whenOpened } from '../link.ts';
import { notify, report } from '../notices.ts';
import { Run } from '../run.ts';
import { Judge } from './judge.ts';
import { areSame, lineupFromParams, lineupToParams, nameOf, type Lineup } from './lineup.ts';
import { Rounds } from './rounds.ts';

export const SCOPE = 'compare';
const COLOURS: Colour[] = ['accent', 'third', 'fourth', 'ink'];

export const level = linkChoice(SCOPE, 'level', ['updates', 'time']);
/** The update at which to stop; 0 is never. */
export const until = linkParam(SCOPE, 'until', 0, { kind: 'whole', min: 0, max: 1e9 });

export interface Rival {
  run: Run;
  name: string;
  colour: Colour;
}

export const runs = signal<readonly Run[]>([]);
/** The lineup that is being set up, while the old runs stay on screen. */
export const loading = signal<Lineup>();
/** Why there are no runs at all. */
export const startFailure = signal<unknown>();
export const isPlaying = signal(false);

const running = computed((): Lineup => runs.value.map((run) => run.plan.value.settings));
export const lineup = computed(() => loading.value ?? running.value);
export const judge = computed(() => new Judge(runs.value));
export const rivals = computed(() =>
  runs.value.map((run, index): Rival => {
    return { run, name: nameOf(run.plan.value.settings, running.value), colour: COLOURS[index] ?? 'ink' };
  }),
);

/** Replaces the runs. If one of the new ones cannot start, this rejects and the old ones stay. */
export async function start(next: Lineup): Promise<void> {
  loading.value = next;
  const outcomes = await Promise.allSettled(next.map((settings) => Run.start({ settings, changes: [] })));
  const started = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  const refusal = outcomes.find((outcome) => outcome.status === 'rejected');
  const isWanted = loading.value === next;
  for (const run of isWanted && !refusal ? runs.value : started) run.dispose();
  if (!isWanted) return;
  batch(() => {
    loading.value = undefined;
    if (!refusal) [runs.value, startFailure.value] = [started, undefined];
    if (runs.value.length > 0) setParams(SCOPE, lineupToParams(running.value));
  });
  void keepTraining();
  if (refusal) throw refusal.reason;
}

/** Changes one run, or all of them. Every run starts again, so that they stay comparable. */
export async function change(changes: SettingsInput, only?: number): Promise<void> {
  const next = lineup.value.map((settings, index) =>
    (only ?? index) === index ? resolveSettings({ ...settings, ...changes }) : settings,
  );
  if (!areSame(next, lineup.value)) await start(next);
}

export function reset(): void {
  pause();
  start([...lineup.value]).catch(report);
}

export function pause(): void {
  isPlaying.value = false;
}

export function play(): void {
  isPlaying.value = true;
  void keepTraining();
}

const inTraining = new WeakSet<readonly Run[]>();

async function keepTraining(): Promise<void> {
  const mine = runs.value;
  if (mine.length === 0 || inTraining.has(mine)) return;
  inTraining.add(mine);
  const [rounds, ownJudge] = [new Rounds(mine), judge.value];
  const goesOn = (): boolean => isPlaying.value && runs.value === mine && !loading.value;
  let wasLast;
  do {
    // Once passed, the limit stays in the link but stops nothing.
    const limit = rounds.haveReached(level.value, until.value) ? Infinity : until.value;
    if (goesOn()) await rounds.next(level.value, limit);
    // A run that failed has said why, and the others could no longer stay level with it.
    const isOver = rounds.haveReached(level.value, limit) || mine.some((run) => run.failure.value);
    if (goesOn() && isOver) pause();
    wasLast = !goesOn();
    await ownJudge.consider(wasLast).catch(report);
  } while (goesOn() || !wasLast);
  inTraining.delete(mine);
}

async function openLink(): Promise<void> {
  const { engine, ...params } = paramsOf(SCOPE);
  const isOfView = (name: string): boolean => name === 'level' || name === 'until' || name.startsWith('view.');
  const ofRuns = Object.fromEntries(Object.entries(params).filter(([name]) => !isOfView(name)));
  if (engine !== undefined && engine !== String(engineVersion())) {
    notify({ tone: 'info', text: () => shellText.otherEngine });
  }
  pause();
  await start(lineupFromParams(ofRuns, report)).catch(async (error: unknown) => {
    // The link's settings may be what failed, and the usual runs are better than none.
    if (runs.value.length === 0) await start(lineupFromParams({}, report)).catch(() => (startFailure.value = error));
    if (runs.value.length > 0) report(error);
  });
}

whenOpened(SCOPE, () => void openLink());
void openLink();
