import { names, OF_RUN, type ScreenOffer } from '../../state/screen-offer.ts';

export default {
  actions: names('play step reset invitation measure-again'),
  parts: [
    ...OF_RUN,
    ...names(`
      data-particles fantasy-particles log-z-guess hidden-activity weights update
      divergences energies missed-mode accuracy mistakes view.divergences view.energies view.axis`),
  ],
} satisfies ScreenOffer;
