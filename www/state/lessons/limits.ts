// How large a lesson may be. It is someone else's file, so these keep a small one from freezing its reader's page.

export const MOST_BYTES = 300_000;
export const MOST_STEPS = 99;
export const MOST_OPTIONS = 8;
export const MOST_CLICKS = 50;
/** Of a step's `link`, and of its `set`. */
export const MOST_LINK_CHARACTERS = 10_000;
/** Symbols, once macros are expanded. */
export const MOST_SYMBOLS = { step: 5000, lesson: 100_000 };
/** Of groups within groups in a formula. */
export const MOST_DEPTH = 40;
