// The form of a file in lessons/. The build checks each file against it and typesets its words: see scripts/lessons.ts.

/** The same words in both languages. As written they may hold $TeX$, $$TeX$$ and **bold**; as built they are markup. */
export type Words<Text> = Record<'en' | 'zh-CN', Text>;

export interface Step<Text = MathMl> {
  screen: string;
  /** The screen's link parameters. `{seed}` stands for the lesson's seed. */
  link: string;
  /** The `data-part`s of the panels and controls that stay in view, and of those that are pointed at. */
  show: string[];
  point: string[];
  /** Parts inside those panels that are left out, and that are kept back until the step is run. */
  hide?: string[];
  withhold?: string[];
  text: Words<Text>;
  question: Words<Text>;
  options: Words<Text>[];
  /** Counted from 0. */
  answer: number;
  /** What running does: sets more link parameters, presses a control, or both. */
  run: { set?: string; press?: string };
  outcome: Words<Text>;
}

export interface Lesson<Text = MathMl> {
  title: Words<Text>;
  summary: Words<Text>;
  steps: Step<Text>[];
}
