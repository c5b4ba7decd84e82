import type { Schema, Specs } from './link/params.ts';

/** What a screen offers to lessons and links, by name. Each screen has one in its `parts.ts`. */
export interface ScreenOffer {
  /** Its elements, by their `data-part`. They can be shown, hidden and pointed at. */
  parts: string[];
  /** More parts: the buttons, which can also be pressed. */
  actions: string[];
  /** Details of a picture, such as a chart's later points. They are not elements, so they can only be hidden or withheld. */
  details?: string[];
  /** Its link parameters, besides a run's settings. `app/` gathers them from the `params.ts` files. */
  schemas?: Schema<Specs>[];
}

/** By route. */
export type Offers = Record<string, ScreenOffer | undefined>;

export function names(list: string): string[] {
  return list.trim().split(/\s+/);
}

export const OF_PANELS = names('caption picture slides doubts');
export const OF_SETTINGS = names(`
  data open-data magnet method k hidden rate batch seed more-settings digits rows binarize chains sampler temperatures burnIn
  layout momentum weightDecay centring rateDecay fadeFrom fadeTo initialSpread initialBias labelUnits recognition
  precision`);
export const OF_RUN = [...OF_PANELS, ...OF_SETTINGS, ...names('pace updates recipes layers timeline')];
