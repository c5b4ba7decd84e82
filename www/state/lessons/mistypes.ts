// Finds what a step's screen would not understand in its `link` or its `set`. The rest of such a lesson still plays, so
// the slip is returned and not thrown.
import { checkValue } from '#engine';
import { settingsFromParams, replayFromParams } from '../../engine/link/plan-params.ts';
import type { Params } from '../../engine/link/scope.ts';
import { hasProblem, problemError } from '../../engine/problems.ts';
import { readVariation } from '../../engine/sweep.ts';
import { lineupFromParams } from '../compare/lineup.ts';
import { PARAMS as OF_RACE } from '../compare/race.ts';
import { PARAMS as OF_SWEEP } from '../compare/sweep.ts';
import type { Schema, Specs } from '../link/params.ts';
import type { Offers } from '../screen-offer.ts';
import { PARAMS as OF_SESSION, UNIT_PARAM } from '../session.ts';
import { byScope } from '../setup.ts';
import type { Step } from './lesson.ts';
import { slipError, type Place } from './slips.ts';
import { paramsIn } from './step.ts';

const OF_STATE: Schema<Specs>[] = [OF_SESSION, UNIT_PARAM, OF_RACE, OF_SWEEP];
/** By scope: what reads the parameters that no table declares. */
const RUN_READERS: Record<string, ((params: Params, onError: (error: unknown) => void) => unknown) | undefined> = {
  train: replayFromParams,
  compare: lineupFromParams,
  sweep: settingsFromParams,
};

export function mistypeIn(steps: Step[], offers: Offers): Error | undefined {
  for (const [index, step] of steps.entries()) {
    const slip = mistypeInStep(step, index + 1, offers);
    if (slip) return slip;
  }
  return undefined;
}

/** `number` counts from 1. For a bad value, the slip's `cause` says what is allowed. */
export function mistypeInStep({ screen, link, run }: Step, number: number, offers: Offers): Error | undefined {
  const schemas = [...(offers[screen]?.schemas ?? []), ...OF_STATE];
  const slipIn = (text: string, place: Place): Error | undefined => {
    try {
      for (const [scope, params] of byScope(screen, paramsIn(text, 1)))
        check(
          params,
          schemas.filter((schema) => schema.scope === scope),
          scope,
        );
      return undefined;
    } catch (cause) {
      const { code, name = '' } = (hasProblem(cause) ? cause.problem : {}) as { code?: string; name?: string };
      if (code === 'unknown-setting' || code === 'unknown-parameter')
        return slipError({ kind: 'unknown-parameter', name: name.slice(0, 60) }, place);
      return Object.assign(slipError({ kind: 'bad-value' }, place), { cause });
    }
  };
  return (
    slipIn(link, { step: number, field: 'link' }) ?? slipIn(`${link}&${run?.set ?? ''}`, { step: number, field: 'run' })
  );
}

function check(params: Params, schemas: Schema<Specs>[], scope: string): void {
  const declared = schemas.flatMap(({ prefix = '', params: specs }) =>
    Object.entries(specs).map(([name, { range }]) => [prefix + name, range] as const),
  );
  const [ranges, readRuns] = [new Map(declared), RUN_READERS[scope]];
  const ofRuns: [string, string][] = [];
  for (const [name, value] of Object.entries(params)) {
    const range = ranges.get(name);
    if (range) checkValue(name, value, range);
    else if (!readRuns || name.startsWith('view.')) throw problemError({ code: 'unknown-parameter', name, known: [] });
    else if (name !== 'engine') ofRuns.push([name, value]);
  }
  if (params.vary) readVariation(params.vary);
  readRuns?.(Object.fromEntries(ofRuns), (error) => {
    throw error;
  });
}
