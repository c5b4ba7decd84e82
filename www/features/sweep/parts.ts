import { names, OF_PANELS, OF_SETTINGS, type ScreenOffer } from '../../state/screen-offer.ts';

export default {
  actions: names('play reset invitation'),
  parts: [
    ...OF_PANELS,
    ...OF_SETTINGS,
    ...names('view updates vary values seeds until examples measure curves results export'),
  ],
} satisfies ScreenOffer;
