import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { methodSpec, type PhasesPicture } from '#engine';
import { useFocus } from '../../ui/context.ts';
import { exact } from '../../ui/estimate.ts';
import { bound, Choice } from '../../ui/fields.tsx';
import { formatNumber, formatSigned, formatTick } from '../../ui/format.ts';
import { largest } from '../../ui/palette.ts';
import { Panel } from '../../ui/panel.tsx';
import {
  arrowPath,
  Bars,
  Curve,
  dotPath,
  Fill,
  Legend,
  Plot,
  roundUp,
  useCeiling,
  type Key,
  type Place,
} from '../../ui/plot/index.ts';
import { Readout, Value } from '../../ui/readout.tsx';
import { measuresText } from '../../ui/text/measures.ts';
import { shellText } from '../../ui/text/shell.ts';
import { weightFormulas } from '../../ui/update-rule.ts';
import { hasWeights } from '../../ui/weighted-particles.ts';
import { BinPlot } from './bin-plot.tsx';
import { binAxes, modelCurve, OverUpdates } from './charts.tsx';
import { LineControls } from './controls.tsx';
import { formatLarge, peakOf, powerOfTen } from './format.ts';
import { levelsOf, saveDrawing, Sketch } from './sketch.tsx';
import { useSmallModels } from './small-models.ts';
import { smallModelsText } from './text.ts';
import { useAnswer } from './use-answer.ts';

/** The longest arrow's share of the picture's height. */
const ARROW_REACH = 0.26;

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
        <div class="panel-row small-models-panels wide-left">
          <Pushes picture={picture} />
          <div class="panel-column">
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
  const { truth, sample, model, data, fantasy, up, down } = picture;
  const [levels, setLevels] = useState<number[]>();
  const top = useCeiling(largest(truth, sample, model), levels !== undefined);
  const phases = line.phases.value;
  const applied = { both: [up, down], positive: [up], negative: [down] }[phases];
  const longest = useCeiling(largest(...applied));
  const fullest = largest(data, fantasy);
  const isDrawn = line.distribution.value === 'drawn';
  const { origin } = methodSpec(line.method.value);
  const caption = text.captions[phases === 'both' && origin === 'neighbours' ? origin : phases];
  const ofTruth: Key = { label: text.truth, colour: 'muted', dashed: true };
  const ofSample: Key = { label: smallModelsText.sample, colour: 'data', symbol: 'bars' };
  return (
    <Panel
      part="pushes"
      class="tall"
      title={text.title}
      caption={isDrawn && phases === 'both' ? text.drawHere : caption}
      math={
        hasWeights({ method: line.method.value })
          ? weightFormulas({ method: line.method.value })
          : tex`\nabla \langle \log P \rangle = \data{\langle \nabla \log \hat P \rangle_{P_0}} - \fantasy{\langle \nabla \log \hat P \rangle_{P_\infty}}`
      }
      explanation={text.explanation}
    >
      <Legend
        keys={[
          !isHidden('truth') && ofTruth,
          ofSample,
          modelCurve(),
          applied.includes(up) && { label: text.up, colour: 'data', symbol: '↑' },
          applied.includes(down) && {
            label: origin === 'model' ? text.downExact : text.down,
            colour: 'fantasy',
            symbol: '↓',
          },
        ]}
      />
      <BinPlot
        label={text.describe(peakOf(sample), peakOf(model))}
        interactive={isDrawn}
        eases
        codes={picture.codes}
        top={top}
        room={[ARROW_REACH, 3.6]}
      >
        {({ x, y, right, under, height, unit }) => {
          const [reach, binWidth, keyX] = [ARROW_REACH * height, x(1) - x(0), right - 0.6 * unit];
          const width = Math.min(0.42 * unit, binWidth / 4.2);
          // A phase is its arrows on the model's curve, and its row of particles below the axis.
          const phase = (colour: 'data' | 'fantasy', effects: number[], shares: number[], row: number): JSX.Element => {
            const arrow = (effect: number, bin: number): string => {
              const onCurve: Place = [x(bin + (effects === up ? -0.22 : 0.22)), y(model[bin] ?? 0) - 0.3 * unit];
              const away: Place = [onCurve[0], onCurve[1] - (reach * Math.abs(effect)) / longest];
              return effects === up ? arrowPath(onCurve, away, width) : arrowPath(away, onCurve, width);
            };
            const dot = (share: number, bin: number): string =>
              dotPath([x(bin), under + row * unit], Math.min(0.8 * unit, binWidth / 2) * Math.sqrt(share / fullest));
            return (
              <>
                {applied.includes(effects) && <Fill colour={colour} d={effects.map(arrow).join('')} />}
                <Fill colour={colour} opacity={applied.includes(effects) ? 1 : 0.14} d={shares.map(dot).join('')} />
                <text class={`tick ${colour}-colour`} y={under + row * unit}>
                  {measuresText[colour]}
                </text>
              </>
            );
          };
          return (
            <>
              <Bars {...ofSample} values={sample} opacity={0.32} />
              <Curve {...ofTruth} values={truth} part="truth" />
              <Curve {...modelCurve()} values={model} />
              {phase('data', up, data, 1)}
              {phase('fantasy', down, fantasy, 2.7)}
              <path class="axis" d={`M${keyX - 4} 1h8m-4 0v${reach}m-4 0h8`} />
              <text class="tick end" x={keyX - 0.5 * unit} y={0.7 * unit}>
                {text.arrowKey(formatTick(longest))}
              </text>
              {isDrawn && <Sketch top={top} truth={truth} levels={levels} onLevels={setLevels} />}
            </>
          );
        }}
      </BinPlot>
    </Panel>
  );
}

function Unnormalized({ picture }: Props): JSX.Element {
  const text = smallModelsText.phases;
  const { unnormalized, area, exponent, logZ, logZByPositive, logZByNegative } = picture;
  const [z, top] = [formatLarge(area, exponent), roundUp(largest(unnormalized), [2, 3, 5, 7, 10])];
  return (
    <Panel
      part="unnormalized"
      title={text.areaTitle}
      caption={text.areaCaption}
      math={tex`\hat P(v) = e^{-F(v)} \qquad Z = \sum_v \hat P(v) \qquad P = \hat P / Z`}
    >
      <p class="headline" data-part="z">
        Z = <Value text={z} />{' '}
        <span class="note">
          log Z = {formatNumber(logZ, 4)}, {shellText.kinds.exact}
        </span>
      </p>
      <Plot
        label={`${text.areaTitle}: Z = ${z}`}
        {...binAxes(unnormalized.length, top, exponent === 0 ? 'P̂' : `P̂ ÷ ${powerOfTen(exponent)}`)}
      >
        <Bars values={unnormalized} colour="accent" share={1} />
      </Plot>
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
      math={tex`\KL{\data{P_0}}{P_\infty} = -H(P_0) - \langle \log P(v) \rangle_{P_0}`}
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
