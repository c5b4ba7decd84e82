import { names, OF_PANELS, type ScreenOffer } from '../../state/screen-offer.ts';
import { COST, DERIVATION, FACTORS, LINE, NETWORK, PATTERNS, UNITS } from './params.ts';

const controlsOf = ({ prefix = '', params }: { prefix?: string; params: object }): string[] =>
  Object.keys(params).map((name) => prefix + name);

export default {
  actions: names('play step reset draw grow sample-unit block-gibbs next-line line-back edge-move'),
  parts: [
    ...OF_PANELS,
    ...[LINE, NETWORK, DERIVATION, COST, PATTERNS].flatMap(controlsOf),
    ...UNITS.map((unit) => `unit-${unit}`),
    ...FACTORS.map((factor) => `factor-${factor}`),
    ...names(`
      view updates more-settings
      pushes bits truth unnormalized z z-change learning kl-data-model
      morph divergences kl-data-k contrastive-divergence kl-k-model free-energy-gap
      from-data from-noise mixing-time mixing-from-data mixing-from-noise
      budget one-chains many-chains one-distance many-distance independent-distance
      gradients bias-and-variance bias noise variance angle
      network network-tools verdict arithmetic energy conditional partition marginal free-energy marginals edge derivation
      doubling timing reach terms time
      pattern-set most-probable likelihood log-likelihood best-so-far stand-ins`),
  ],
  details: names('later-steps training-sample'),
} satisfies ScreenOffer;
