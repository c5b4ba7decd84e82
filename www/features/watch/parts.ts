import { names, OF_SETTINGS, type ScreenOffer } from '../../state/screen-offer.ts';

export default {
  actions: names('play reset try-pcd go-on remedy'),
  parts: [
    ...OF_SETTINGS,
    ...names(
      'caption picture slides headline updates settings timeline machine log-z-guess divergences terrain alone dreams about',
    ),
  ],
} satisfies ScreenOffer;
