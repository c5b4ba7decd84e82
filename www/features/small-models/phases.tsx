import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { methodSpec, type PhasesPicture } from '#engine';
import { useFocus } from '../../ui/context.ts';
import { Choice } from '../../ui/fields.tsx';
import { formatNumber, formatSigned, formatTick } from '../../ui/format.ts';
import { Formula } from '../../ui/formula.tsx';
import { largest } from '../../ui/palette.ts';
import { Panel } from '../../ui/panel.tsx';
import { Readout, Value } from '../../ui/readout.tsx';
import { shellText } from '../../ui/text/shell.ts';
import { OverUpdates } from './charts.tsx';
import { bound, LineControls } from './controls.tsx';
import {
  arrowPath,
  barsPath,
  binScale,
  curvePath,
  dotPath,
  exact,
  Figure,
  formatLarge,
  Grid,
  Legend,
  peakOf,
  powerOfTen,
  roundUp,
  useCeiling,
} from './figure.tsx';
import { useSmallModels } from './small-models.ts';
import { levelsOf, saveDrawing, Sketch } from './sketch.tsx';
import { smallModelsText } from './text.ts';
import { useAnswer } from './use-answer.ts';

type Props = { picture: PhasesPicture };

export function PhasesView(): JSX.Element {
  const { line, lineRecipe, screen } = useSmallModels();
  const text = smallModelsText.phases;
  const phases = line.phases.value;
  const alone = phases === 'both' ? 0 : line.alone.value;
  const answer = useAnswer('phases', lineRecipe, line.updates.value, phases === 'positive', alone);
  const picture = answer?.picture;
  const choosePhases = (next: typeof phases): void =>
    batch(() => {
      line.phases.value = next;
      line.alone.value = 0;
      // One phase alone is chosen to see what it does.
      screen.playTo.value = next === 'both' ? 0 : 30;
    });
  return (
    <>
      <LineControls
        answer={answer}
        counter={phases === 'both' ? line.updates : line.alone}
        onDraw={() => picture && saveDrawing(line.drawing, levelsOf(picture.truth, largest(picture.truth)))}
      >
        <Choice {...bound(line.phases)} showLabel label={text.apply} options={text.choices} onChange={choosePhases} />
      </LineControls>
      {picture && (
        <div class="small-models-panels wide-left">
          <Pushes picture={picture} />
          <div class="column">
            <Unnormalized picture={picture} />
            <Learning picture={picture} />
          </div>
        </div>
      )}
    </>
  );
}

function Pushes({ picture }: Props): JSX.Element {
  const [{ line }, { isHidden }] = [useSmallModels(), useFocus()];
  const text = smallModelsText.phases;
  const { truth, sample, model, fantasy, up, down } = picture;
  const [levels, setLevels] = useState<number[]>();
  const top = useCeiling(largest(truth, sample, model), levels !== undefined);
  const phases = line.phases.value;
  const applied = { both: [up, down], positive: [up], negative: [down] }[phases];
  const longest = useCeiling(largest(...applied));
  const isDrawn = line.distribution.value === 'drawn';
  return (
    <Panel
      part="pushes"
      class="tall"
      title={text.title}
      caption={isDrawn && phases === 'both' ? text.drawHere : text.captions[phases]}
      formula={
        <>
          <Formula
            block
            math={tex`\nabla \langle \log P \rangle = \data{\langle \nabla \log \hat P \rangle_{P_0}} - \fantasy{\langle \nabla \log \hat P \rangle_{P_\infty}}`}
          />
          <p>{text.explanation}</p>
        </>
      }
    >
      <Legend
        entries={[
          !isHidden('truth') && [text.truth, 'muted', 'dashed'],
          [smallModelsText.sample, 'data', 'bars'],
          [smallModelsText.model, 'accent'],
          applied.includes(up) && [text.up, 'data', '↑'],
          applied.includes(down) && [
            methodSpec(line.method.value).origin === 'model' ? text.downExact : text.down,
            'fantasy',
            '↓',
          ],
        ]}
      />
      <Figure label={text.describe(peakOf(sample), peakOf(model))} interactive={isDrawn}>
        {(room) => {
          const { unit, height } = room;
          const reach = 0.26 * height;
          const scale = binScale(room, truth.length, top, reach + 0.3 * unit, 3.6 * unit);
          const width = Math.min(0.42 * unit, scale.binWidth / 4.2);
          const arrows = (effects: number[], side: number): string => {
            const arrow = (effect: number, bin: number): string => {
              const [x, onCurve] = [scale.x(bin + 0.22 * side), scale.y(model[bin] ?? 0) - 0.3 * unit];
              const away = onCurve - (reach * Math.abs(effect)) / longest;
              return side < 0 ? arrowPath([x, onCurve], [x, away], width) : arrowPath([x, away], [x, onCurve], width);
            };
            return effects.map(arrow).join('');
          };
          const fullest = largest(sample, fantasy);
          const radius = (share: number): number =>
            Math.min(0.8 * unit, scale.binWidth / 2) * Math.sqrt(share / fullest);
          const dots = (shares: number[], y: number): string =>
            shares.map((share, bin) => dotPath([scale.x(bin), scale.base + y * unit], radius(share))).join('');
          const keyX = scale.right - 0.6 * unit;
          return (
            <>
              <Grid scale={scale} unit={unit} label={smallModelsText.probability} />
              <path class="moving data pale" d={barsPath(scale, sample)} />
              <path class="moving curve truth" data-part="truth" d={curvePath(scale, truth)} />
              <path class="moving curve model" d={curvePath(scale, model)} />
              <g class={phases === 'negative' ? 'data left-out' : 'data'}>
                {applied.includes(up) && <path class="moving" d={arrows(up, -1)} />}
                <path class="moving" d={dots(sample, 1)} />
              </g>
              <g class={phases === 'positive' ? 'fantasy left-out' : 'fantasy'}>
                {applied.includes(down) && <path class="moving" d={arrows(down, 1)} />}
                <path class="moving" d={dots(fantasy, 2.7)} />
              </g>
              <text class="tick data-text" y={scale.base + 1.1 * unit}>
                {text.dataRow}
              </text>
              <text class="tick fantasy-text" y={scale.base + 2.7 * unit}>
                {text.fantasyRow}
              </text>
              <path class="axis" d={`M${keyX - 4} 1h8m-4 0v${reach}m-4 0h8`} />
              <text class="tick end" x={keyX - 0.5 * unit} y={0.7 * unit}>
                {text.arrowKey(formatTick(longest))}
              </text>
              {isDrawn && <Sketch scale={scale} truth={truth} levels={levels} onLevels={setLevels} />}
            </>
          );
        }}
      </Figure>
    </Panel>
  );
}

function Unnormalized({ picture }: Props): JSX.Element {
  const text = smallModelsText.phases;
  const { unnormalized, area, exponent, logZ, logZByPositive, logZByNegative } = picture;
  const z = formatLarge(area, exponent);
  return (
    <Panel
      part="unnormalized"
      title={text.areaTitle}
      caption={text.areaCaption}
      formula={<Formula block math={tex`\hat P(v) = e^{-F(v)} \qquad Z = \sum_v \hat P(v) \qquad P = \hat P / Z`} />}
    >
      <p class="headline" data-part="z">
        Z = <Value text={z} />{' '}
        <span class="note">
          log Z = {formatNumber(logZ, 4)}, {shellText.kinds.exact}
        </span>
      </p>
      <Figure label={`${text.areaTitle}: Z = ${z}`}>
        {(room) => {
          const { unit } = room;
          const top = roundUp(largest(unnormalized), [2, 3, 5, 7, 10]);
          const scale = binScale(room, unnormalized.length, top, 1.7 * unit, 0.5 * unit);
          return (
            <>
              <Grid scale={scale} unit={unit} />
              <path class="area" d={barsPath(scale, unnormalized, 1)} />
              <text class="tick" y={0.6 * unit}>
                {exponent === 0 ? 'P̂' : `P̂ ÷ ${powerOfTen(exponent)}`}
              </text>
            </>
          );
        }}
      </Figure>
      <p class="note" data-part="z-change">
        {text.nextLogZ} <b class="data-colour">{`${text.choices.positive} ${formatSigned(logZByPositive)}`}</b>,{' '}
        <b class="fantasy-colour">{`${text.choices.negative} ${formatSigned(logZByNegative)}`}</b>
      </p>
    </Panel>
  );
}

function Learning({ picture }: Props): JSX.Element {
  const [{ line }, { isHidden }] = [useSmallModels(), useFocus()];
  const text = smallModelsText.phases;
  const isAlone = line.phases.value !== 'both';
  // One phase alone does its harm in a few updates, which the whole run would squeeze into a wall.
  const first = isAlone ? line.updates.value - 1 : 0;
  const history = picture.history.slice(
    Math.max(
      0,
      picture.history.findLastIndex(({ update }) => update <= first),
    ),
  );
  const toData = { label: 'KL(P₀‖P∞)', colour: 'data', values: history.map((mark) => mark.klDataModel) } as const;
  const toTruth = {
    label: text.klTruth,
    colour: 'muted',
    dashed: true,
    values: history.map((mark) => mark.klTruthModel),
  } as const;
  return (
    <Panel
      part="learning"
      title={text.learningTitle}
      caption={text.learningCaption}
      formula={<Formula block math={tex`\KL{\data{P_0}}{P_\infty} = -H(P_0) - \langle \log P(v) \rangle_{P_0}`} />}
    >
      <OverUpdates
        label={text.learningTitle}
        history={history}
        lines={isHidden('truth') ? [toData] : [toData, toTruth]}
        marks={isAlone ? [{ x: line.updates.value, label: text.choices[line.phases.value] }] : []}
        logX={!isAlone}
        yIncludes={[0]}
      />
      <div class="small-models-readouts">
        <Readout
          {...toData}
          part="kl-data-model"
          testId="kl-data-model"
          quantity={exact(toData.values.at(-1) ?? NaN)}
        />
        <Readout {...toTruth} part="truth" quantity={exact(toTruth.values.at(-1) ?? NaN)} />
        <Readout label={smallModelsText.likelihood} quantity={exact(picture.logLikelihood)} />
      </div>
    </Panel>
  );
}
