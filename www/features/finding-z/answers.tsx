// The two panels about what the runs give: log Z, and then a picture's probability.
import type { JSX } from 'preact';
import type { RoundPicture } from '../../engine/extras.ts';
import { useFocus, useParams } from '../../ui/context.ts';
import { exact, formatEstimate } from '../../ui/estimate.ts';
import { bound, Switch } from '../../ui/fields.tsx';
import { Formula } from '../../ui/formula.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Chart, Legend, type Line } from '../../ui/plot/index.ts';
import { Readout } from '../../ui/readout.tsx';
import { MissedModePicture } from '../../ui/run/missed-mode.tsx';
import { Tiles } from '../../ui/tiles.tsx';
import { Z_PARAMS } from './params.ts';
import { zText } from './text.ts';
import { CLOSE, liftOf, type View } from './view.ts';

/** A missed mode is worth a few nats, which would be lost beside the hundreds by which shorter rounds are off. */
const MIN_STEPS_CLOSE_UP = 30;

export function EstimatePanel({ view }: { view: View }): JSX.Element {
  const [text, { search }, { isHidden }] = [zText.estimate, useParams(Z_PARAMS), useFocus()];
  const { round, searched, estimate, hasAnswer, of } = view;
  const isLifted = liftOf(view) !== undefined;
  const from = isLifted ? MIN_STEPS_CLOSE_UP : 1;
  const rounds = view.charted.filter(({ steps }) => steps >= from);
  const x = [...new Set([from, ...rounds.map(({ steps }) => steps), 3000])].sort((a, b) => a - b);
  const valuesOf = (read: (round: RoundPicture) => number | undefined): Line['values'] =>
    x.map((steps) => rounds.filter((each) => each.steps === steps).map(read)[0]);
  const [low, high] = [valuesOf(({ cooling }) => cooling.logZ.value), valuesOf(({ melting }) => melting.value)];
  const showsMelting = !isHidden('melting');
  const lines: (Line | false)[] = [
    round.exact !== undefined &&
      !isHidden('exact') && {
        label: text.exact,
        colour: 'ink',
        dashed: true,
        dots: false,
        values: x.map(() => round.exact),
      },
    { label: text.cooling, colour: 'fantasy', dots: true, values: low, ...(showsMelting && { low, high }) },
    showsMelting && { label: text.melting, colour: 'data', dots: true, values: high },
    isLifted && {
      label: text.searched,
      colour: 'accent',
      dots: true,
      values: valuesOf((each) => each.searched?.estimate.logZ.value),
    },
  ];
  const shown = lines.filter((line) => line !== false);
  const withValue = (line: Line): Line => {
    const value = line.values[x.indexOf(round.steps)];
    return value === undefined ? line : { ...line, label: `${line.label} ${formatEstimate(exact(value), 1)}` };
  };
  return (
    <Panel
      part="estimate"
      class={hasAnswer ? '' : 'to-come'}
      {...{ title: text.title, caption: text.caption, explanation: text.explanation }}
      math={tex`Z = \langle \fantasy{w} \rangle, \qquad \langle \log \fantasy{\hat Z} \rangle \le \log Z`}
    >
      <div class="answer">
        <Readout
          large
          decimals={1}
          part="log-z"
          label="log Z"
          quantity={estimate.logZ}
          doubts={searched?.doubts}
          testId="log-z"
        />
        <Switch {...bound(search)} label={zText.search} />
      </div>
      <div class="closing-in">
        <Chart
          label={text.picture}
          x={x}
          lines={shown}
          marks={[{ x: round.steps }]}
          xLabel={text.steps}
          yIncludes={[-CLOSE, CLOSE].map((nats) => estimate.logZ.value + nats)}
          logX
        />
        <MissedModePicture mode={searched?.missedMode} of={of} />
      </div>
      <Legend keys={shown.map(withValue)} />
    </Panel>
  );
}

export function LikelihoodPanel({ view, examples }: { view: View; examples: Uint8Array }): JSX.Element {
  const [{ title, caption, impossible, pictures }, { example }] = [zText.likelihood, useParams(Z_PARAMS)];
  const { round, estimate, of, beat } = view;
  const chosen = Math.min(example.value, round.scores.length - 1);
  const logProbability = estimate.examples[chosen];
  return (
    <Panel
      part="likelihood"
      class={beat ? 'to-come' : ''}
      title={title}
      caption={(logProbability?.value ?? 0) > 0 ? impossible : caption}
    >
      <Tiles
        {...{ values: examples, of, selected: chosen, gridColumns: round.scores.length }}
        palette="data"
        label={pictures}
        onSelect={(tile) => (example.value = tile)}
        followsPointer
      />
      <div class="working">
        <Formula math={tex`\log P(v) = \data{-F(v)} - \log Z`} />
        <div>
          = <span class="data-colour">{formatEstimate(exact(round.scores[chosen] ?? NaN), 1)}</span> −{' '}
          {formatEstimate(estimate.logZ, 1).replace(/^−.*/, '($&)')} ={' '}
          <Readout quantity={logProbability} decimals={1} testId="log-p" />
        </div>
      </div>
    </Panel>
  );
}
