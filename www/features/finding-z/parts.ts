import { names, OF_PANELS, type ScreenOffer } from '../../state/screen-offer.ts';

export default {
  actions: names('play'),
  parts: [
    ...OF_PANELS,
    ...names('headline sentence model steps search cooling fan estimate log-z shares likelihood missed-mode'),
  ],
  details: names('later-steps melting exact'),
} satisfies ScreenOffer;
