import type { JSX } from 'preact';
import type { ChainsPicture } from '#engine';
import { Button } from '../../ui/button.tsx';
import { formatCount } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { largest } from '../../ui/palette.ts';
import { Panel } from '../../ui/panel.tsx';
import {
  bins,
  boxPath,
  Curve,
  Dots,
  Fill,
  Legend,
  linePath,
  Plot,
  scaleOf,
  Stroke,
  useCeiling,
} from '../../ui/plot/index.ts';
import { Result } from '../../ui/readout.tsx';
import { modelCurve } from './charts.tsx';
import { LineControls, StopSlider } from './controls.tsx';
import { formatPercent } from './format.ts';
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
        <div class="panel-row small-models-panels narrow-left">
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
                <Result
                  key={way}
                  part={`${way}-distance`}
                  label={text.titles[way]}
                  text={formatPercent(picture[way].distance)}
                />
              ))}
              <Result
                part="independent-distance"
                label={text.independent}
                text={formatPercent(picture.independentDistance)}
              />
            </div>
          </Panel>
          <div class="panel-column">
            <Traces picture={picture} way="one" />
            <Traces picture={picture} way="many" />
          </div>
        </div>
      )}
    </>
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
        keys={[
          { label: text.path, colour: 'muted' },
          { label: text.kept, colour: 'fantasy', symbol: '●' },
          modelCurve(),
        ]}
      />
      <Plot
        label={`${text.titles[way]}. ${text.misplaced} ${formatPercent(distance)}`}
        x={{
          range: [0, length],
          ticks: [
            [0, smallModelsText.steps.noise],
            [length, text.length(formatCount(paths.length), formatCount(length))],
          ],
        }}
        y={{ range: bins(model.length), ticks: [], name: smallModelsText.bins }}
        margins={({ width }) => ({ top: 0, right: 0.24 * width })}
      >
        {({ y, left, right, bottom, width, unit }) => {
          const out = scaleOf([0, top], [right + 0.9 * unit, width - 2]);
          const bar = (share: number, bin: number): string =>
            boxPath([out(0), y(bin - 0.43)], [out(share), y(bin + 0.43)]);
          const kept = (bin: number, step: number): number | undefined =>
            step > 0 && step % spacing === 0 ? bin : undefined;
          return (
            <>
              <path class="axis" d={`M${left} 0V${bottom}M${out(0)} 0V${bottom}`} />
              {paths.map((path) => (
                <Curve values={path} colour="muted" width={0.07} opacity={way === 'one' ? 0.6 : 0.25} />
              ))}
              {paths.map((path) => (
                <Dots values={path.map(kept)} colour="fantasy" />
              ))}
              <g class="eases">
                <Fill d={shares.map(bar).join('')} colour="fantasy" opacity={0.55} />
                <Stroke {...modelCurve()} d={linePath(model.map((share, bin) => [out(share), y(bin)]))} />
              </g>
            </>
          );
        }}
      </Plot>
    </Panel>
  );
}
