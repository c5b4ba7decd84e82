import { MAX_STEPS } from '../../state/lessons/limits.ts';
import { MAX_SEED, toggle, whole } from '../../state/link/params.ts';

/** Where in the lessons the user is. Steps are counted from 1. */
export const PLACE = {
  scope: 'lessons',
  params: { step: whole(1, 1, MAX_STEPS), seed: whole(1, 0, MAX_SEED), edit: toggle() },
};
