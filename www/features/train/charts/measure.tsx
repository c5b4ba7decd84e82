import type { ComponentChildren, ComponentType, JSX } from 'preact';
import type { Point } from '../../../engine/history.ts';
import type { Run } from '../../../state/run/run.ts';
import type { Estimate } from '../../../ui/estimate.ts';
import type { PanelWords } from '../../../ui/panel.tsx';
import { lineOf, type Key } from '../../../ui/plot/index.ts';
import { Readout, Readouts } from '../../../ui/readout.tsx';
import { recentPoint } from '../../../ui/run/recent.ts';
import { RunChart } from '../../../ui/run/run-chart.tsx';
import { measuresText } from '../../../ui/text/measures.ts';

export interface MeasureProps {
  run: Run;
  logX: boolean;
  title: string;
}

/** One tab of a chart panel. */
export interface Measure {
  /** A function, so that they follow the language. */
  words: (run: Run) => PanelWords;
  /** For a tab that only some runs have. */
  isOffered?: (run: Run) => boolean;
  /** A chart, then its `Readouts`. */
  View: ComponentType<MeasureProps>;
}

interface SeriesProps extends MeasureProps {
  series: (Key & { of: (point: Point) => Estimate | undefined; unit?: string; part?: string; testId?: string })[];
  /** They go below the readouts. */
  children?: ComponentChildren;
}

/** The view of quantities that every point has: a line and a readout for each. */
export function SeriesView(props: SeriesProps): JSX.Element {
  const { run, logX, title, series } = props;
  const points = run.measurements.points.value;
  const [x, lines] = [points.map(({ update }) => update), series.map((each) => lineOf(points.map(each.of), each))];
  return (
    <>
      <RunChart label={measuresText.overTraining(title)} {...{ run, x, lines, logX }} />
      <SeriesReadouts {...props} />
    </>
  );
}

/** Apart from the chart, which need not be drawn again whenever the run's counter moves. */
function SeriesReadouts({ run, series, children }: SeriesProps): JSX.Element {
  const [last, present] = [run.measurements.present.value, recentPoint(run)];
  // Some sets have no held-out rows, and update 0 has no fantasy.
  const measured = series.filter(({ of }) => !last || of(last));
  return (
    <Readouts update={present?.update}>
      {measured.map(({ of, ...style }) => (
        <Readout
          key={style.label}
          {...style}
          quantity={present && of(present)}
          large={series.length === 1 && !children}
        />
      ))}
      {children}
    </Readouts>
  );
}
