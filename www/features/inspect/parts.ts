import { names, OF_RUN, type ScreenOffer } from '../../state/screen-offer.ts';
import { STAGE_NAMES } from './slow-motion/stages.ts';

export default {
  actions: names('play step reset stage-back stage-next remedy'),
  parts: [
    ...OF_RUN,
    ...STAGE_NAMES.flatMap((stage) => [`stage-${stage}`, `term-${stage}`]),
    ...names(
      'worse stalled huge-weights large-steps small-steps faded dead saturated collapsed stuck astray easy-noise overfitting',
    ).map((trouble) => `warning-${trouble}`),
    ...names(`
      inspect-tabs stages stage-auto stage-code code view.listing stage-formula chain gibbs-step pick-data pick-fantasy unit-update arithmetic swaps
      weighing log-z-guess
      path-energy path-change path-particle path-table
      map map-chains map-particles stuck coverage
      dream-statistics view.dreams units-on neighbours
      health-fit health-weights health-steps health-ratio health-units health-particles health-free-chains health-overfitting`),
  ],
  details: ['later-stages'],
} satisfies ScreenOffer;
