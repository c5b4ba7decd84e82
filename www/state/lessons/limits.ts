// How large a lesson may be. It is someone else's file, so these keep a small one from freezing its reader's page.

export const MAX_BYTES = 300_000;
/** Of a file that holds attachments too. */
export const MAX_BUNDLE_BYTES = 100_000_000;
export const MAX_ATTACHMENTS = 50;
export const MAX_STEPS = 99;
export const MAX_OPTIONS = 8;
export const MAX_CLICKS = 50;
/** Of a step's `link`, and of its `set`. */
export const MAX_LINK_CHARACTERS = 10_000;
/** Symbols, once macros are expanded. */
export const MAX_SYMBOLS = { step: 5000, lesson: 100_000 };
/** Of groups within groups in a formula. */
export const MAX_DEPTH = 40;
