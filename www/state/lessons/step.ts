// Setting up and running one step of a lesson.
import { scopeOf, type Params } from '../../engine/link/scope.ts';
import { sleep } from '../../engine/pace.ts';
import type { Focus } from '../focus.ts';
import type { Services } from '../services.ts';
import { until } from '../waiting.ts';
import { Workspace } from '../workspace.ts';
import type { Step } from './lesson.ts';

function paramsIn(link: string, seed: number): Params {
  return Object.fromEntries(new URLSearchParams(link.replaceAll('{seed}', String(seed))));
}

export function setUpStep({ screen, link }: Step, seed: number, services: Services, lifetime: AbortSignal): Workspace {
  const workspace = new Workspace(services, lifetime, true);
  workspace.link.open(scopeOf(screen), paramsIn(link, seed));
  return workspace;
}

/** Waits for the screen first, or the numbers that it shows on its way to the start would be kept as "before". */
export async function runStep(
  { screen, run = {} }: Step,
  seed: number,
  workspace: Workspace,
  focus: Focus,
): Promise<void> {
  const { link, actions, lifetime } = workspace;
  await until(() => workspace.isReady && (!run.press || actions.value[run.press]), lifetime);
  focus.hasRun.value = true;
  if (run.set) link.set(scopeOf(screen), paramsIn(run.set, seed));
  if (run.press) actions.value[run.press]?.();
}

/** Passes one press of the clicker on to the screen, if it has anywhere to go. */
export async function click(move: 'forward' | 'back', workspace: Workspace): Promise<void> {
  await until(() => workspace.isReady, workspace.lifetime);
  // A frame later, the screen has drawn the last press and offers the next.
  await sleep(20);
  workspace.actions.value[move]?.();
}
