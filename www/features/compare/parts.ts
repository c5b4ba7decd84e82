import { names, OF_PANELS, OF_SETTINGS, type ScreenOffer } from '../../state/screen-offer.ts';

export default {
  actions: names('play reset invitation'),
  parts: [
    ...OF_PANELS,
    ...OF_SETTINGS,
    ...names(`
      view updates level until matches open-models likelihood measures
      runs run-1 run-2 run-3 run-4 run-settings particles dreams missed-mode`),
  ],
} satisfies ScreenOffer;
