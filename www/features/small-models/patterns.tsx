import type { JSX } from 'preact';
import type { PatternMark, PatternsPicture } from '#engine';
import type { Colour } from '../../ui/appearance.ts';
import { useParams } from '../../ui/context.ts';
import { exact } from '../../ui/estimate.ts';
import { bound, Select } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { NumberField } from '../../ui/number-field.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Diagram, Fill, Legend, type Line, type Place } from '../../ui/plot/index.ts';
import { Readout } from '../../ui/readout.tsx';
import { measuresText } from '../../ui/text/measures.ts';
import { settingsText } from '../../ui/text/settings.ts';
import { OverUpdates } from './charts.tsx';
import { Controls, MethodFields } from './controls.tsx';
import { formatPercent } from './format.ts';
import { modelsText } from './models-text.ts';
import { PATTERNS } from './params.ts';
import { smallModelsText } from './text.ts';
import { useAnswer } from './use-answer.ts';

/** Plain full-batch training, as in the published experiments on these sets. */
export const FIXED = { batch: 'all', centring: false, initialSpread: 0.5, chains: 32, burnIn: 20 } as const;

export function PatternsView(): JSX.Element {
  const { data, hidden, method, k, rate, seed, updates } = useParams(PATTERNS);
  const chosen = { data: data.value, hidden: hidden.value, method: method.value, k: k.value, rate: rate.value };
  const answer = useAnswer('patterns', { ...FIXED, ...chosen, seed: seed.value }, updates.value);
  const { names } = settingsText;
  return (
    <>
      <Controls counter={updates} answer={answer}>
        <Select {...bound(data)} label={names.data} options={modelsText.patterns.sets} />
        <MethodFields method={method} k={k} />
        <NumberField param={hidden} label={names.hidden} />
        <NumberField param={rate} label={names.rate} />
        <NumberField param={seed} label={names.seed} />
      </Controls>
      {answer && <Panels picture={answer.picture} />}
    </>
  );
}

function Panels({ picture }: { picture: PatternsPicture }): JSX.Element | null {
  const text = modelsText.patterns;
  const { units, rows, probeRows, examples, mostProbable, onSet, ceiling, history } = picture;
  const now = history.at(-1);
  if (!now) return null;
  const best = history.reduce((a, b) => (b.logLikelihood > a.logLikelihood ? b : a));
  const series = (label: string, colour: Colour, of: (mark: PatternMark) => number): Line => ({
    label,
    colour,
    values: history.map(of),
  });
  const likelihood = series(smallModelsText.likelihood, 'accent', (mark) => mark.logLikelihood);
  const limit = { ...series(text.ceiling, 'data', () => ceiling), dashed: true };
  const kl = series('KL(P₀‖P₁)', 'third', (mark) => mark.klDataK.value);
  const error = series(measuresText.reconstruction, 'fourth', (mark) => mark.reconstructionError.value);
  const members = mostProbable.filter(({ inSet }) => inSet).length;
  return (
    <div class="panel-row small-models-panels">
      <div class="panel-column">
        <Panel part="pattern-set" title={text.setTitle} caption={text.setCaption(rows, examples.length)} tone="data">
          <States
            label={text.setCaption(rows, examples.length)}
            units={units}
            tiles={examples.map((state) => ({ state, inSet: true }))}
          />
        </Panel>
        <Panel part="most-probable" title={text.bestTitle} caption={text.bestCaption(formatPercent(onSet))}>
          <Legend
            keys={[
              { label: text.inSet, colour: 'data', symbol: 'bars' },
              { label: text.notInSet, colour: 'fantasy', symbol: 'bars' },
            ]}
          />
          <States label={text.describe(members, mostProbable.length)} units={units} tiles={mostProbable} />
        </Panel>
      </div>
      <div class="panel-column">
        <Panel
          part="likelihood"
          title={text.likelihoodTitle}
          caption={text.likelihoodCaption}
          math={tex`\langle \log P(v) \rangle_{P_0} = -H(P_0) - \KL{\data{P_0}}{P_\infty} \le -H(P_0)`}
        >
          <OverUpdates history={history} label={text.likelihoodTitle} lines={[likelihood, limit]} />
          <div class="small-models-readouts">
            <Readout
              {...likelihood}
              part="log-likelihood"
              testId="log-likelihood"
              quantity={exact(now.logLikelihood)}
            />
            <Readout
              label={text.bestSoFar(formatCount(best.update))}
              part="best-so-far"
              testId="best-so-far"
              quantity={exact(best.logLikelihood)}
            />
            <Readout {...limit} quantity={exact(ceiling)} />
          </div>
        </Panel>
        <Panel part="stand-ins" title={text.standInsTitle} caption={text.standInsCaption}>
          <div class="panel-row side-by-side">
            <div>
              <OverUpdates history={history} label={kl.label} lines={[kl]} logY />
              <Readout
                {...kl}
                details={probeRows < rows ? [measuresText.ofProbe(probeRows)] : []}
                quantity={now.klDataK}
              />
            </div>
            <div>
              <OverUpdates history={history} label={error.label} lines={[error]} logY />
              <Readout {...error} unit={measuresText.squaredPixels} quantity={now.reconstructionError} />
            </div>
          </div>
        </Panel>
      </div>
    </div>
  );
}

/** Each unit's (column, row). A shifter's row is drawn as its string, its three flags, and the shifted string. */
function placesOf(units: number): Place[] {
  const side = Math.sqrt(units);
  const length = (units - 3) / 2;
  return Array.from({ length: units }, (_, unit) => {
    if (Number.isInteger(side)) return [unit % side, Math.floor(unit / side)];
    if (unit < length) return [unit, 0];
    return unit < length + 3 ? [unit - length + (length - 3) / 2, 1.25] : [unit - length - 3, 2.5];
  });
}

interface StatesProps {
  label: string;
  units: number;
  tiles: { state: number; inSet: boolean; probability?: number }[];
}

function States({ label, units, tiles }: StatesProps): JSX.Element {
  const places = placesOf(units);
  const extent = (axis: 0 | 1): number => 1 + Math.max(...places.map((place) => place[axis]));
  const [across, down] = [extent(0), extent(1)];
  return (
    <Diagram label={label}>
      {({ width, height, unit }) => {
        const [gap, caption] = [0.75 * unit, tiles[0]?.probability === undefined ? 0 : 1.1 * unit];
        const mostColumns = caption ? Math.max(1, Math.floor(width / (3.3 * unit))) : Infinity;
        const layOut = (count: number): { count: number; columns: number; size: number } => {
          const sizeWith = (columns: number): number =>
            Math.min((width / columns - gap) / across, (height / Math.ceil(count / columns) - gap - caption) / down);
          const choices = Array.from({ length: Math.min(count, mostColumns) }, (_, index) => index + 1);
          const columns = choices.reduce((a, b) => (sizeWith(b) > sizeWith(a) ? b : a));
          return { count, columns, size: sizeWith(columns) };
        };
        // In a small panel, the first half of the ranking can be read and the whole cannot.
        const whole = layOut(tiles.length);
        const { count, columns, size } =
          caption && whole.size < 0.5 * unit ? layOut(Math.ceil(tiles.length / 2)) : whole;
        const cell = Math.max(1, Math.floor(size));
        const square = ([x, y]: Place): string => `M${x * cell} ${y * cell}h${cell - 1}v${cell - 1}h${1 - cell}z`;
        return tiles.slice(0, count).map(({ state, inSet, probability }, index) => {
          const x = Math.round(((index % columns) + 0.5) * (width / columns) - (across * cell) / 2);
          const y = Math.round(Math.floor(index / columns) * (down * cell + gap + caption));
          const [colour, on] = [inSet ? 'data' : 'fantasy', places.filter((_, bit) => (state >> bit) & 1)] as const;
          return (
            <g transform={`translate(${x} ${y})`}>
              <Fill colour={colour} opacity={0.14} d={places.map(square).join('')} />
              <Fill colour={colour} d={on.map(square).join('')} />
              <text class="tick middle" x={(across * cell) / 2} y={down * cell + 0.6 * unit}>
                {probability !== undefined && formatPercent(probability)}
              </text>
            </g>
          );
        });
      }}
    </Diagram>
  );
}
