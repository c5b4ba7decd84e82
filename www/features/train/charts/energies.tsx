import type { JSX } from 'preact';
import type { Quantity } from '#engine';
import type { Point } from '../../../engine/history.ts';
import type { Line } from '../../../ui/chart.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Formula } from '../../../ui/formula.tsx';
import { Readout } from '../../../ui/readout.tsx';
import { lineOf, RunChart } from '../../../ui/run/run-chart.tsx';
import { measuresText } from '../../../ui/text/measures.ts';
import { shellText } from '../../../ui/text/shell.ts';
import { LIKELIHOOD } from './likelihood.tsx';
import type { Measure, MeasureProps } from './measure.ts';

type Series = Pick<Line, 'label' | 'colour' | 'dashed'> & { of: (point: Point) => Quantity | undefined };
type SeriesViewProps = MeasureProps & { name: string; series: Series[]; unit?: string };

function SeriesView({ run, logX, name, series, unit }: SeriesViewProps): JSX.Element {
  const [points, present] = [run.measurements.points.value, run.measurements.present.value];
  return (
    <>
      <div class="noted-chart">
        <RunChart
          run={run}
          label={measuresText.overTraining(name)}
          x={points.map(({ update }) => update)}
          lines={series.map(({ of, ...style }) => lineOf(points.map(of), style))}
          logX={logX}
        />
        <p class="note">{present ? `${shellText.update} ${formatCount(present.update)}` : measuresText.measuring}</p>
      </div>
      <div class="readouts">
        {series.map(({ of, ...style }) => {
          const quantity = present && of(present);
          return quantity && <Readout {...style} quantity={quantity} unit={unit} large={series.length === 1} />;
        })}
      </div>
    </>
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
