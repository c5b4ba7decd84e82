import { choice, toggle, whole } from '../../state/link/params.ts';
import { STAGE_NAMES } from './slow-motion/stages.ts';

/** Leaves the choice of pixel to the engine, which takes the one whose weight has the largest gradient. */
export const ANY_PIXEL = -1;

export const VIEW = {
  scope: 'train',
  prefix: 'view.',
  params: {
    inspect: choice(['slow-motion', 'path', 'map', 'dreams', 'health']),
    stage: choice(STAGE_NAMES),
    gibbs: whole(1, 1, 1000),
    particle: whole(0, 0, 63),
    pixel: whole(ANY_PIXEL, 0, 4095),
    chains: choice(['training', 'frozen']),
    dreams: choice(['noise', 'one-start', 'tempering']),
    code: toggle(),
    listing: choice(['pseudocode', 'numpy']),
  },
};
