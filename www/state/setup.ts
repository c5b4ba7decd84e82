// A setup is a link plus the attachments that it names. All that the user has made on a screen is in one or the other,
// so a reload, Share, an embed and a lesson's step all start from `linkOf`, and all come back through `openLink`.
import { batch } from '@preact/signals';
import { engineVersion } from '#engine';
import { isOwnData } from '../engine/link/attachment-names.ts';
import { planToParams, runParams } from '../engine/link/plan-params.ts';
import { scopeOf, scopesOf, type Params } from '../engine/link/scope.ts';
import type { Plan } from '../engine/plan.ts';
import type { Run } from './run/run.ts';
import { PARAMS, Session } from './session.ts';
import type { Workspace } from './workspace.ts';

/** On a screen that borrows the Train screen's model, this goes before the parameters of that run. */
const OF_TRAIN = 'train.';

/** A `link` is also an embed or a QR code, and a `lesson` is its file or an offline page that holds it. */
export type Channel = 'link' | 'lesson' | 'storage' | 'shared-storage';

/** Those of a setup's attachments that are left behind when it goes that way. */
export function cannotCarry(channel: Channel, names: string[]): string[] {
  // Other files on the same disk can read a shared storage.
  return channel === 'link' ? names : channel === 'shared-storage' ? names.filter(isOwnData) : [];
}

/** The Train screen's run, if that screen shows it. */
export function runOn(workspace: Workspace, screen: string): Run | undefined {
  const isShown = scopesOf(screen, workspace.link.paramsOf(scopeOf(screen))).includes('train');
  return isShown ? workspace.existing(Session)?.run.value : undefined;
}

interface Reach {
  /** How far the run is replayed. Without this, that is as far as its last change. */
  to?: 'start' | 'present';
  /** Leaves out an opened run file that only saves a replay, so that the link opens anywhere. */
  isForOthers?: boolean;
}

export function linkOf(workspace: Workspace, screen: string, { to, isForOthers }: Reach = {}): Params {
  const own = workspace.link.paramsOf(scopeOf(screen));
  if (!scopesOf(screen, own).includes('train')) return own;
  const run = runOn(workspace, screen);
  const ofTrain = { ...workspace.link.paramsOf('train'), ...(run && to && replayOf(run, to)) };
  if (isForOthers && run && !run.beganFromModel && !run.mixedEngines) delete ofTrain.from;
  if (scopeOf(screen) === 'train') return ofTrain;
  const { engine } = ofTrain;
  return { ...own, ...asBorrowed({ ...runParams(ofTrain, Object.keys(PARAMS.params)), engine }) };
}

/** The parameters with which a screen borrows the model that a plan gives at its `at`. */
export function borrowing(plan: Plan): Params {
  return { model: 'train', ...asBorrowed({ ...planToParams(plan), at: String(plan.at ?? 0) }) };
}

function asBorrowed(ofRun: Partial<Params>): Params {
  return Object.fromEntries(
    Object.entries(ofRun).flatMap(([name, value]) => (value ? [[OF_TRAIN + name, value]] : [])),
  );
}

function replayOf(run: Run, to: 'start' | 'present'): Params {
  const at = to === 'present' ? run.position.peek() : 0;
  const { changes, from } = planToParams(run.plan.peek());
  if (at === 0 && !changes && !from) return {};
  return { ...(changes && { changes }), engine: String(engineVersion()), at: String(at) };
}

/** The parameters of a screen's link, by the scope that they belong to. */
export function byScope(screen: string, params: Params): [scope: string, params: Params][] {
  const entries = Object.entries(params);
  const ofTrain = entries.filter(([name]) => name.startsWith(OF_TRAIN));
  if (ofTrain.length === 0 || scopesOf(screen, params).length === 1) return [[scopeOf(screen), params]];
  return [
    [scopeOf(screen), Object.fromEntries(entries.filter((entry) => !ofTrain.includes(entry)))],
    ['train', Object.fromEntries(ofTrain.map(([name, value]) => [name.slice(OF_TRAIN.length), value]))],
  ];
}

export function openLink({ link }: Workspace, screen: string, params: Params): void {
  batch(() => byScope(screen, params).forEach(([scope, own]) => link.open(scope, own)));
}
