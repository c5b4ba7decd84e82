import { names, OF_PANELS, type ScreenOffer } from '../../state/screen-offer.ts';

export default {
  actions: names('play step reset clear example all-off encode'),
  parts: [
    ...OF_PANELS,
    ...names(`
      view model
      drawing tool input reconstruction hidden-code free-energy
      damaged damage region repairs original show steps
      dream-controls start temperature dream-facts dreams
      switches generated filter
      recognition answer class net`),
  ],
} satisfies ScreenOffer;
