// Setting up and running one step of a lesson.
import { resolveSettings } from '#engine';
import { runParams } from '../../engine/link/plan-params.ts';
import { scopeOf, type Params } from '../../engine/link/scope.ts';
import { sleep } from '../../engine/pace.ts';
import { PARAMS as OF_RACE } from '../compare/race.ts';
import type { Focus } from '../focus.ts';
import type { Services } from '../services.ts';
import { PARAMS as OF_SESSION, Session } from '../session.ts';
import { openLink } from '../setup.ts';
import { until } from '../waiting.ts';
import { Workspace } from '../workspace.ts';
import type { Step } from './lesson.ts';

export function paramsIn(link: string, seed: number): Params {
  return Object.fromEntries(new URLSearchParams(link.replaceAll('{seed}', String(seed))));
}

export function setUpStep({ screen, link }: Step, seed: number, services: Services, lifetime: AbortSignal): Workspace {
  const workspace = new Workspace(services, lifetime, true);
  openLink(workspace, screen, paramsIn(link, seed));
  return workspace;
}

/** Waits for the screen first, or the numbers that it shows on its way to the start would be kept as "before". */
export async function runStep(
  { screen, run = {} }: Step,
  seed: number,
  workspace: Workspace,
  focus: Focus,
): Promise<void> {
  const { actions, lifetime } = workspace;
  const isShown = (): boolean => workspace.isReady && workspace.awaitedOn().length === 0;
  await until(() => isShown() && (!run.press || actions.value[run.press]), lifetime);
  focus.hasRun.value = true;
  if (run.set) await change(scopeOf(screen), paramsIn(run.set, seed), workspace);
  if (run.press) actions.value[run.press]?.();
}

/** A view follows its link. A run reads the link only when that is opened, so it has to be told. */
async function change(scope: string, changes: Params, workspace: Workspace): Promise<void> {
  const { link, lifetime } = workspace;
  const ofScreen = { train: OF_SESSION, compare: OF_RACE }[scope];
  const ofRuns = ofScreen ? runParams(changes, Object.keys(ofScreen.params)) : {};
  const names = Object.keys(ofRuns);
  if (names.length === 0) return link.set(scope, changes);
  if (scope === 'train' && names.every((name) => Object.hasOwn(resolveSettings({}), name))) {
    link.set(scope, Object.fromEntries(Object.entries(changes).filter(([name]) => !names.includes(name))));
    await workspace.get(Session).apply(ofRuns);
  } else link.open(scope, { ...link.paramsOf(scope), ...changes });
  await until(() => workspace.isReady, lifetime);
}

/**
 * Whether the clicker has a line of a derivation to reveal, in a step that does not say how many it gets. Until the
 * screen is there it is taken to have one, so that an early press does not skip the step.
 */
export function hasNextLine({ screen, link, show, run }: Step, workspace: Workspace | undefined): boolean {
  const { view } = workspace?.link.paramsOf(screen) ?? paramsIn(link, 0);
  const isLeftToClicker = !run?.clicks && run?.press !== 'next-line' && run?.press !== 'line-back';
  if (view !== 'derivation' || !isLeftToClicker || (show && !show.includes('derivation'))) return false;
  const { forward, back } = workspace?.actions.value ?? {};
  return forward !== undefined || (back === undefined && !workspace?.isReady);
}

/** Passes one press of the clicker on to the screen, if it has anywhere to go. */
export async function click(move: 'forward' | 'back', workspace: Workspace): Promise<void> {
  await until(() => workspace.isReady, workspace.lifetime);
  // A frame later, the screen has drawn the last press and offers the next.
  await sleep(20);
  workspace.actions.value[move]?.();
}
