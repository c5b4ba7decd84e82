import type { JSX } from 'preact';
import type { ChainsPicture } from '#engine';
import { Button } from '../../ui/button.tsx';
import { formatCount } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { largest } from '../../ui/palette.ts';
import { Panel } from '../../ui/panel.tsx';
import { Value } from '../../ui/readout.tsx';
import { LineControls, StopSlider } from './controls.tsx';
import { dotPath, Figure, formatPercent, Legend, useCeiling } from './figure.tsx';
import { useSmallModels } from './small-models.ts';
import { smallModelsText } from './text.ts';
import { useAnswer } from './use-answer.ts';

export function ChainsView(): JSX.Element {
  const { line, lineRecipe } = useSmallModels();
  const text = smallModelsText.chains;
  const { updates, chains, burnIn, draw } = line;
  const answer = useAnswer('chains', lineRecipe, updates.value, chains.value, burnIn.value, draw.value);
  const picture = answer?.picture;
  return (
    <>
      <LineControls answer={answer} />
      {picture && (
        <div class="small-models-panels narrow-left">
          <Panel part="budget" class="tall" title={text.budgetTitle} caption={text.budgetCaption}>
            <div class="stack roomy">
              <StopSlider param={chains} label={smallModelsText.particles} stops={[5, 10, 20, 50, 100, 200]} />
              <StopSlider param={burnIn} label={text.stepsEach} stops={[1, 2, 3, 5, 10, 20, 50, 100]} />
              <Button part={draw.name} onClick={() => (draw.value = (draw.value + 1) % draw.max)}>
                <Icon name="dice" />
                {text.again}
              </Button>
              <p>{text.misplaced}</p>
              {(['one', 'many'] as const).map((way) => (
                <Distance key={way} part={`${way}-distance`} label={text.titles[way]} value={picture[way].distance} />
              ))}
              <Distance part="independent-distance" label={text.independent} value={picture.independentDistance} />
            </div>
          </Panel>
          <div class="column">
            <Traces picture={picture} way="one" />
            <Traces picture={picture} way="many" />
          </div>
        </div>
      )}
    </>
  );
}

function Distance({ part, label, value }: { part: string; label: string; value: number }): JSX.Element {
  return (
    <p class="readout large" data-part={part}>
      <span class="readout-label">{label}</span>
      <Value text={formatPercent(value)} />
    </p>
  );
}

/** Time runs to the right, and ends in the particles' histogram, lying on its side. */
function Traces({ picture, way }: { picture: ChainsPicture; way: 'one' | 'many' }): JSX.Element {
  const text = smallModelsText.chains;
  const { model, one, many } = picture;
  const { paths, shares, distance } = picture[way];
  const top = useCeiling(largest(model, one.shares, many.shares));
  const [length, spacing] = [paths, many.paths].map((list) => (list[0]?.length ?? 2) - 1) as [number, number];
  return (
    <Panel part={`${way}-chains`} title={text.titles[way]} caption={text.captions[way]}>
      <Legend
        entries={[
          [text.path, 'muted'],
          [text.kept, 'fantasy', '●'],
          [smallModelsText.model, 'accent'],
        ]}
      />
      <Figure label={`${text.titles[way]}. ${text.misplaced} ${formatPercent(distance)}`}>
        {({ width, height, unit }) => {
          const [left, end, floor] = [1.4 * unit, 0.76 * width, height - 1.2 * unit];
          const [base, binHeight] = [end + 0.9 * unit, floor / model.length];
          const x = (step: number): number => left + ((end - left) * step) / length;
          const y = (bin: number): number => floor - (bin + 0.5) * binHeight;
          const out = (share: number): number => ((width - base - 2) * share) / top;
          const trace = (bins: number[]): string =>
            `M${bins.map((bin, step) => `${x(step).toFixed(1)} ${y(bin).toFixed(1)}`).join('L')}`;
          const kept = (bins: number[]): string[] =>
            bins.map((bin, step) => (step > 0 && step % spacing === 0 ? dotPath([x(step), y(bin)], 0.22 * unit) : ''));
          const bar = (share: number, bin: number): string =>
            `M${base} ${y(bin + 0.43)}h${out(share)}v${0.86 * binHeight}H${base}z`;
          return (
            <>
              <path class="axis" d={`M${left} 0V${floor}H${end}M${base} 0V${floor}`} />
              {paths.map((bins) => (
                <path class={`trace ${way}`} d={trace(bins)} />
              ))}
              <path class="fantasy" d={paths.flatMap(kept).join('')} />
              <path class="moving fantasy soft" d={shares.map(bar).join('')} />
              <path
                class="moving curve model"
                d={`M${model.map((share, bin) => `${base + out(share)} ${y(bin)}`).join('L')}`}
              />
              <text class="tick middle" transform={`translate(${0.5 * unit} ${floor / 2}) rotate(-90)`}>
                {smallModelsText.bins}
              </text>
              <text class="tick" x={left} y={height - 0.5 * unit}>
                {smallModelsText.steps.noise}
              </text>
              <text class="tick end" x={end} y={height - 0.5 * unit}>
                {text.length(formatCount(paths.length), formatCount(length))}
              </text>
            </>
          );
        }}
      </Figure>
    </Panel>
  );
}
