// The form of a file in lessons/. The build checks each file against it and typesets its words: see scripts/lessons.ts.

/** The same words in both languages. As written they may hold $TeX$, $$TeX$$ and **bold**; as built they are markup. */
export type Words<Text> = Record<'en' | 'zh-CN', Text>;

/** Which of a screen's parts are in view. Each screen lists its own in its `parts.ts`. */
export interface Spotlight {
  /** The panels and controls that stay. Without this, everything does. */
  show?: string[];
  point: string[];
  /** Lines, numbers and controls inside the shown panels that are beside the point. */
  hide?: string[];
  /** What would give the answer away. It keeps its room, and appears when the step is run. */
  withhold?: string[];
}

export interface Step<Text = MathMl> extends Spotlight {
  screen: string;
  /** The screen's link parameters. `{seed}` stands for the lesson's seed. */
  link: string;
  show: string[];
  text: Words<Text>;
  question: Words<Text>;
  options: Words<Text>[];
  /** Counted from 0. */
  answer: number;
  /** What running does: sets more link parameters, does one of the screen's actions, or both. */
  run: { set?: string; press?: string };
  outcome: Words<Text>;
}

export interface Lesson<Text = MathMl> {
  title: Words<Text>;
  summary: Words<Text>;
  steps: Step<Text>[];
}
