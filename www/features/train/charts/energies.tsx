import type { JSX } from 'preact';
import type { Quantity } from '#engine';
import type { Point } from '../../../engine/history.ts';
import type { Line } from '../../../ui/chart.tsx';
import { Formula } from '../../../ui/formula.tsx';
import { Readout } from '../../../ui/readout.tsx';
import { ifRecent } from '../../../ui/run/recent.ts';
import { lineOf, RunChart } from '../../../ui/run/run-chart.tsx';
import { measuresText } from '../../../ui/text/measures.ts';
import { LIKELIHOOD } from './likelihood.tsx';
import type { Measure, MeasureProps } from './measure.ts';
import { Readouts } from './readouts.tsx';

type Series = Pick<Line, 'label' | 'colour' | 'dashed'> & { of: (point: Point) => Quantity | undefined };
type SeriesViewProps = MeasureProps & { name: string; series: Series[]; unit?: string };

function SeriesView({ logX, name, ...shown }: SeriesViewProps): JSX.Element {
  const points = shown.run.measurements.points.value;
  return (
    <>
      <RunChart
        run={shown.run}
        label={measuresText.overTraining(name)}
        x={points.map(({ update }) => update)}
        lines={shown.series.map(({ of, ...style }) => lineOf(points.map(of), style))}
        logX={logX}
      />
      <SeriesReadouts {...shown} />
    </>
  );
}

function SeriesReadouts({ run, series, unit }: Omit<SeriesViewProps, 'logX' | 'name'>): JSX.Element {
  const last = run.measurements.present.value;
  const present = ifRecent(last, run.progress.value.updates);
  // Some sets have no held-out rows, and update 0 has no fantasy.
  const measured = series.filter(({ of }) => !last || of(last));
  return (
    <Readouts update={present?.update}>
      {measured.map(({ of, ...style }) => (
        <Readout
          key={style.colour}
          {...style}
          quantity={present && of(present)}
          unit={unit}
          large={series.length === 1}
        />
      ))}
    </Readouts>
  );
}

export const ENERGIES: Record<string, Measure> = {
  'free-energy': {
    title: () => measuresText.freeEnergy,
    caption: () => measuresText.freeEnergyCaption,
    Explanation: () => (
      <>
        <Formula block math={tex`F(v) = -\alpha^\top v - \sum_i \log(1 + e^{W_i \cdot v + \beta_i})`} />
        <Formula block math={tex`P(v) = e^{-F(v)} / Z`} />
        <p>{measuresText.freeEnergyFormula}</p>
      </>
    ),
    View: (props) => (
      <SeriesView
        {...props}
        name={measuresText.freeEnergy}
        series={[
          { label: measuresText.fantasy, colour: 'fantasy', of: (point) => point.fantasyFreeEnergy },
          { label: measuresText.data, colour: 'data', of: (point) => point.dataFreeEnergy },
          { label: measuresText.heldOut, colour: 'ink', dashed: true, of: (point) => point.heldOutFreeEnergy },
        ]}
      />
    ),
  },
  likelihood: LIKELIHOOD,
  gap: {
    title: () => measuresText.gap,
    caption: () => measuresText.gapCaption,
    Explanation: () => (
      <>
        <Formula block math={tex`\text{gap} = \data{\langle F \rangle_{P_0}} - \fantasy{\langle F \rangle_{P_k}}`} />
        <p>{measuresText.gapFormula}</p>
      </>
    ),
    View: (props) => (
      <SeriesView
        {...props}
        name={measuresText.gap}
        series={[{ label: measuresText.gap, colour: 'third', of: (point) => point.freeEnergyGap }]}
      />
    ),
  },
  reconstruction: {
    title: () => measuresText.reconstruction,
    caption: () => measuresText.reconstructionCaption,
    Explanation: () => (
      <>
        <Formula block math={tex`\sum_j (v_j - P(v_j{=}1 \mid h))^2`} />
        <p>{measuresText.reconstructionFormula}</p>
      </>
    ),
    View: (props) => (
      <SeriesView
        {...props}
        name={measuresText.reconstruction}
        unit={measuresText.squaredPixels}
        series={[{ label: measuresText.reconstruction, colour: 'fourth', of: (point) => point.reconstructionError }]}
      />
    ),
  },
};
