// A lesson, once its file has been read. docs/lessons.md describes the file.

/** As written, with $TeX$, $$TeX$$ and **bold**. A lesson in one language has the same words under both. */
export type Words = Record<'en' | 'zh-CN', string>;

/** Which of a screen's parts are in view. Each screen lists its own in its `parts.ts`. */
export interface Spotlight {
  /** The panels and controls that stay. Without this, everything does. */
  show?: string[] | undefined;
  point: string[];
  /** Lines, numbers and controls inside the shown panels that are beside the point. */
  hide?: string[];
  /** What would give the answer away. It keeps its room, and appears when the step is run. */
  withhold?: string[];
}

export interface Question {
  words: Words;
  options: Words[];
  /** Counted from 0. */
  answer: number | undefined;
}

/** What running a step does. */
export interface Action {
  /** Link parameters to change. */
  set?: string | undefined;
  /** One of the screen's actions. */
  press?: string | undefined;
  /** How many presses of the clicker go to the screen itself, as for the lines of a derivation. */
  clicks?: number | undefined;
}

export interface Step extends Spotlight {
  screen: string;
  /** The screen's link parameters. `{seed}` stands for the lesson's seed. */
  link: string;
  text: Words | undefined;
  question: Question | undefined;
  run: Action | undefined;
  outcome: Words | undefined;
}

export interface Lesson {
  title: Words;
  summary: Words | undefined;
  steps: Step[];
}

/** The key under which a lesson's file gives the version of its format. */
export const FORMAT = 'rbm_lab_lesson';
export const VERSION = 1;

export type WrittenWords = string | Partial<Words>;

/** A step as its file has it. While it is being edited, it may have slips. */
export interface WrittenStep extends Partial<Spotlight> {
  screen: string;
  link?: string;
  text?: WrittenWords;
  question?: WrittenWords;
  options?: WrittenWords[];
  answer?: number | undefined;
  run?: Action;
  outcome?: WrittenWords;
}

export interface WrittenLesson {
  [FORMAT]: number;
  title: WrittenWords;
  summary?: WrittenWords;
  steps: WrittenStep[];
}
