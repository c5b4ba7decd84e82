import type { ComponentType } from 'preact';
import type { Run } from '../../../state/run/run.ts';

export interface MeasureProps {
  run: Run;
  logX: boolean;
}

/** One tab of a chart panel. Its words are functions, so that they follow the language. */
export interface Measure {
  title: () => string;
  caption: () => string;
  Explanation: ComponentType<{ run: Run }>;
  /** A chart, then a `.readouts` column. */
  View: ComponentType<MeasureProps>;
}
