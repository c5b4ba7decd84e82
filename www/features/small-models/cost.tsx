import type { JSX } from 'preact';
import type { CostPicture } from '../../engine/services/small-models.ts';
import { Button } from '../../ui/button.tsx';
import { useParams } from '../../ui/context.ts';
import { ControlBar } from '../../ui/control-bar.tsx';
import { formatNumber } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Bars, bins, Curve, Dots, Plot, roundUp, type Room } from '../../ui/plot/index.ts';
import { Result } from '../../ui/readout.tsx';
import { describeError } from '../../ui/text/errors.ts';
import { measuresText } from '../../ui/text/measures.ts';
import { settingsText } from '../../ui/text/settings.ts';
import { shellText } from '../../ui/text/shell.ts';
import { StopSlider } from './controls.tsx';
import { formatLarge, superscript } from './format.ts';
import { modelsText } from './models-text.ts';
import { COST, MIN_TIMED } from './params.ts';
import { useAnswer } from './use-answer.ts';

const SIZES = [15, 16, 17, 18, 19, 20, 21, 25, 30, 40, 50, 64, 80, 100, 128, 500];
const YEAR = 365.25 * 86_400;
const SECONDS = { ms: 0.001, second: 1, minute: 60, hour: 3600, day: 86_400, year: YEAR };
const LANDMARKS = { second: 1, hour: 3600, year: YEAR, universe: 13.8e9 * YEAR };

function formatDuration(seconds: number): string {
  const units = Object.entries(SECONDS) as [keyof typeof SECONDS, number][];
  const [name, size] = units.findLast(([, length]) => length <= seconds) ?? ['ms', SECONDS.ms];
  return `${formatLarge(seconds / size)} ${modelsText.cost.units[name]}`;
}

export function CostView(): JSX.Element {
  const cost = useParams(COST);
  const text = modelsText.cost;
  const hidden = cost.hidden.value;
  const answer = useAnswer('cost', MIN_TIMED, hidden);
  return (
    <>
      <ControlBar label={text.grow} isStale={answer?.isStale ?? false}>
        <div class="small-models-settings growing">
          <Button
            class="primary"
            part="grow"
            disabled={hidden === cost.hidden.max}
            onClick={() => (cost.hidden.value = hidden + 1)}
          >
            <Icon name="plus" />
            {text.grow}
          </Button>
          <StopSlider param={cost.hidden} label={settingsText.names.hidden} stops={SIZES} />
        </div>
      </ControlBar>
      {answer && (
        <div class="panel-row small-models-panels">
          <Doubling picture={answer.picture} />
          <Reach picture={answer.picture} />
        </div>
      )}
    </>
  );
}

/** In a narrow panel the bars need the axis's room, and their labels have none for a unit. */
const isRoomy = ({ width, unit }: Room): boolean => width > 27 * unit;

function Doubling({ picture: { measured } }: { picture: CostPicture }): JSX.Element {
  const text = modelsText.cost;
  const times = measured.map(({ seconds }) => seconds / SECONDS.ms);
  const listed = measured.map(({ hidden, seconds }) => `${hidden}: ${formatDuration(seconds)}`);
  return (
    <Panel
      part="doubling"
      class="tall"
      title={text.title}
      caption={text.caption}
      math={tex`Z = \sum_h e^{\beta^\top h} \prod_j \left(1 + e^{h \cdot W_{:,j} + \alpha_j}\right)`}
      explanation={text.explanation}
    >
      <Plot
        label={`${text.title}: ${listed.join(', ')}`}
        x={{ range: bins(6), ticks: [], name: settingsText.names.hidden }}
        y={{ range: [0, roundUp(Math.max(1, ...times))] }}
        margins={(room) => ({ top: 3 * room.unit, bottom: 3 * room.unit, left: isRoomy(room) ? undefined : 0 })}
      >
        {({ x, y, bottom, unit, ...room }) => (
          <>
            <text class="tick" y={unit}>
              {text.units.ms}
            </text>
            <Bars values={times} colour="accent" share={0.7} />
            {measured.map(({ hidden, seconds }, index) => {
              const [top, before] = [y(seconds / SECONDS.ms), measured[index - 1]];
              return (
                <g key={hidden} class="middle" data-part="timing" transform={`translate(${x(index)})`}>
                  <text class="big" y={top - 2.1 * unit}>
                    {before && `×${formatNumber(seconds / before.seconds, 2)}`}
                  </text>
                  <text class="tick" y={top - 0.7 * unit}>
                    {isRoomy({ ...room, unit }) ? formatDuration(seconds) : formatLarge(seconds / SECONDS.ms)}
                  </text>
                  <text class="big" y={bottom + unit}>
                    {hidden}
                  </text>
                </g>
              );
            })}
          </>
        )}
      </Plot>
    </Panel>
  );
}

function Reach({ picture }: { picture: CostPicture }): JSX.Element {
  const text = modelsText.cost;
  const { hidden, terms, logZ, refusal, measured, projected } = picture;
  const seconds = projected ?? measured.find((timing) => timing.hidden === hidden)?.seconds;
  const time = seconds === undefined ? measuresText.measuring : formatDuration(seconds);
  return (
    <Panel part="reach" class="tall" title={text.reachTitle(hidden)} caption={text.reachCaption}>
      <div class="small-models-readouts">
        <Result part="terms" label={`${text.terms}, 2${superscript(hidden)}`} text={formatLarge(terms)} />
        <Result part="time" label={refusal ? text.projected : text.measured} text={time} />
      </div>
      <p class={refusal ? 'verdict refused' : 'verdict'} role="status" data-part="verdict">
        {refusal && describeError(Object.assign(new Error(refusal.message), refusal))}
        {!refusal && (logZ === undefined ? time : `log Z = ${formatNumber(logZ, 7)}, ${shellText.kinds.exact}`)}
      </p>
      <Plot
        label={`${text.reachTitle(hidden)}: ${time}`}
        x={{ range: [MIN_TIMED, Math.max(hidden, MIN_TIMED + 10)], ticks: [], name: settingsText.names.hidden }}
        y={{ range: [SECONDS.ms, Math.max(seconds ?? 0, LANDMARKS.hour)], spacing: 'log', ticks: [] }}
        margins={({ width, unit }) => ({
          left: 0.8 * unit,
          right: Math.min(12 * unit, 0.45 * width),
          top: 1.5 * unit,
          bottom: 2.6 * unit,
        })}
      >
        {({ x, y, left, bottom, width, unit }) => {
          const marks = Object.entries(LANDMARKS) as [keyof typeof LANDMARKS, number][];
          // From the top down, a name is left out where the one above has taken its room.
          let taken = 0;
          const named = marks.toReversed().filter(([, time]) => y(time) >= taken + 1.1 * unit && (taken = y(time)));
          const last = measured.at(-1);
          return (
            <>
              {named.map(([name, time]) => (
                <g key={name}>
                  <path class="grid" d={`M0 ${y(time)}H${width}`} />
                  <text class="end" x={width} y={y(time) - 0.7 * unit}>
                    {text.landmarks[name]}
                  </text>
                </g>
              ))}
              <path class="axis" d={`M0 ${bottom}H${width}`} />
              {last && <Curve x={[last.hidden, hidden]} values={[last.seconds, projected]} colour="fourth" dashed />}
              <Dots x={[hidden]} values={[projected]} colour="fourth" radius={0.5} />
              <Dots
                x={measured.map((at) => at.hidden)}
                values={measured.map((at) => at.seconds)}
                colour="accent"
                radius={0.35}
              />
              {(x(hidden) - left > 1.6 * unit ? [MIN_TIMED, hidden] : [hidden]).map((units) => (
                <text class="middle" x={x(units)} y={bottom + 0.9 * unit}>
                  {units}
                </text>
              ))}
            </>
          );
        }}
      </Plot>
    </Panel>
  );
}
