import type { JSX } from 'preact';
import { exact } from '../../ui/estimate.ts';
import { formatCount, formatNumber } from '../../ui/format.ts';
import { Panel } from '../../ui/panel.tsx';
import { Chart, type Mark } from '../../ui/plot/index.ts';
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
      math={tex`P(v) = e^{-F(v)} / Z \qquad \frac{P(v)}{P(v')} = e^{F(v') - F(v)}`}
      explanation={tryItText.freeEnergyFormula}
    >
      <div class="chart-row">
        <EnergyChart
          model={model}
          marks={freeEnergy === undefined ? [] : [{ x: freeEnergy, label: tryItText.yours }]}
        />
        {freeEnergy !== undefined && (
          <div class="readouts">
            <Readout large testId="free-energy" quantity={exact(freeEnergy)} />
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
  const reach = [lowest, highest, ...marks.map(({ x }) => x)];
  return (
    <Chart
      label={tryItText.energyChart}
      x={counts.map((_, bin) => lowest + bin * width)}
      xIncludes={[Math.min(...reach) - 2 * width, Math.max(...reach) + 2 * width]}
      yIncludes={[0]}
      xLabel="F"
      yLabel={tryItText.rows}
      lines={[{ label: tryItText.rows, colour: 'data', symbol: 'bars', values: counts }]}
      marks={marks}
    />
  );
}
