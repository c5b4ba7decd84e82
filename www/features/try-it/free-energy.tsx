import type { JSX } from 'preact';
import { Chart, type Mark } from '../../ui/chart.tsx';
import { formatCount, formatNumber } from '../../ui/format.ts';
import { Formula } from '../../ui/formula.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Readout } from '../../ui/readout.tsx';
import { measuresText } from '../../ui/text/measures.ts';
import type { Model } from './model.ts';
import { netText } from './net-text.ts';
import { tryItText } from './text.ts';

const BINS = 32;

export function median(values: ArrayLike<number>): number {
  return Float64Array.from(values).sort()[Math.floor(values.length / 2)] ?? NaN;
}

/** One picture's free energy, among those of the training rows. */
export function FreeEnergyPanel({ model, freeEnergy }: { model: Model; freeEnergy?: number }): JSX.Element {
  const { dataEnergies, noiseEnergies } = model;
  const beaten = dataEnergies.filter((energy) => energy > (freeEnergy ?? Infinity)).length;
  return (
    <Panel
      part="free-energy"
      title={measuresText.freeEnergy}
      caption={`${tryItText.freeEnergyCaption} ${model.units.code ? netText.ofMeanCode : ''}`}
      formula={
        <>
          <Formula block math={tex`P(v) = e^{-F(v)} / Z \qquad \frac{P(v)}{P(v')} = e^{F(v') - F(v)}`} />
          <p>{tryItText.freeEnergyFormula}</p>
        </>
      }
    >
      <div class="try-it-energy">
        <EnergyChart
          model={model}
          marks={freeEnergy === undefined ? [] : [{ x: freeEnergy, label: tryItText.yours }]}
        />
        {freeEnergy !== undefined && (
          <div>
            <Readout large testId="free-energy" quantity={{ value: freeEnergy, kind: 'exact' }} />
            <p class="note">
              {tryItText.moreProbable(formatCount(beaten), formatCount(dataEnergies.length))}
              <br />
              {tryItText.noiseEnergy(formatNumber(median(noiseEnergies)))}
            </p>
          </div>
        )}
      </div>
    </Panel>
  );
}

function EnergyChart({ model: { dataEnergies }, marks }: { model: Model; marks: Mark[] }): JSX.Element {
  const [lowest, highest] = [Math.min(...dataEnergies), Math.max(...dataEnergies)];
  const width = (highest - lowest) / (BINS - 1) || 1;
  const counts = new Array<number>(BINS).fill(0);
  for (const bin of dataEnergies.map((energy) => Math.round((energy - lowest) / width))) {
    counts[bin] = (counts[bin] ?? 0) + 1;
  }
  // An empty bin at each end closes the shape, and the axis then reaches on to any mark.
  const centres = Array.from({ length: BINS + 2 }, (_, bin) => lowest + (bin - 1) * width);
  const reach = [lowest, highest, ...marks.map(({ x }) => x)];
  const x = [Math.min(...reach) - 2 * width, ...centres, Math.max(...reach) + 2 * width];
  const values = [0, 0, ...counts, 0, 0];
  return (
    <Chart
      label={tryItText.energyChart}
      x={x}
      xReach={x.at(-1)}
      xLabel="F"
      yLabel={tryItText.rows}
      lines={[{ label: tryItText.rows, colour: 'data', values, low: values.map(() => 0), high: values }]}
      marks={marks}
    />
  );
}
