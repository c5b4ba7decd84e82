import type { JSX } from 'preact';
import type { CostPicture } from '../../engine/services/small-models.ts';
import { Button } from '../../ui/button.tsx';
import { useParams } from '../../ui/context.ts';
import { ControlBar } from '../../ui/control-bar.tsx';
import { formatNumber } from '../../ui/format.ts';
import { Formula } from '../../ui/formula.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Value } from '../../ui/readout.tsx';
import { describeError } from '../../ui/text/errors.ts';
import { measuresText } from '../../ui/text/measures.ts';
import { settingsText } from '../../ui/text/settings.ts';
import { shellText } from '../../ui/text/shell.ts';
import { StopSlider } from './controls.tsx';
import { barsPath, binScale, dotPath, Figure, formatLarge, Grid, roundUp, superscript } from './figure.tsx';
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
        <div class="small-models-panels">
          <Doubling picture={answer.picture} />
          <Reach picture={answer.picture} />
        </div>
      )}
    </>
  );
}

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
      formula={
        <>
          <Formula
            block
            math={tex`Z = \sum_h e^{\beta^\top h} \prod_j \left(1 + e^{h \cdot W_{:,j} + \alpha_j}\right)`}
          />
          <p>{text.explanation}</p>
        </>
      }
    >
      <Figure label={`${text.title}: ${listed.join(', ')}`}>
        {(room) => {
          const { unit } = room;
          // In a narrow panel the bars need the axis's room, and their labels have none for a unit.
          const isRoomy = room.width > 27 * unit;
          const scale = binScale(room, 6, roundUp(Math.max(1, ...times)), 3 * unit, 3 * unit, isRoomy);
          return (
            <>
              {isRoomy && <Grid scale={scale} unit={unit} />}
              <text class="tick" y={unit}>
                {text.units.ms}
              </text>
              <path class="area" d={barsPath(scale, times, 0.7)} />
              {measured.map(({ hidden, seconds }, index) => {
                const [x, y, before] = [scale.x(index), scale.y(times[index] ?? 0), measured[index - 1]];
                return (
                  <g key={hidden} class="middle" data-part="timing">
                    <text class="big" x={x} y={y - 2.1 * unit}>
                      {before && `×${formatNumber(seconds / before.seconds, 2)}`}
                    </text>
                    <text class="tick" x={x} y={y - 0.7 * unit}>
                      {isRoomy ? formatDuration(seconds) : formatLarge(seconds / SECONDS.ms)}
                    </text>
                    <text class="big" x={x} y={scale.base + unit}>
                      {hidden}
                    </text>
                  </g>
                );
              })}
              <text class="tick middle" x={scale.x(2.5)} y={room.height - 0.6 * unit}>
                {settingsText.names.hidden}
              </text>
            </>
          );
        }}
      </Figure>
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
        <p class="readout large" data-part="terms">
          <span class="readout-label">{`${text.terms}, 2${superscript(hidden)}`}</span>
          <Value text={formatLarge(terms)} />
        </p>
        <p class="readout large" data-part="time">
          <span class="readout-label">{refusal ? text.projected : text.measured}</span>
          <Value text={time} />
        </p>
      </div>
      <p class={refusal ? 'verdict refused' : 'verdict'} role="status" data-part="verdict">
        {refusal && describeError(Object.assign(new Error(refusal.message), refusal))}
        {!refusal && (logZ === undefined ? time : `log Z = ${formatNumber(logZ, 7)}, ${shellText.kinds.exact}`)}
      </p>
      <Figure label={`${text.reachTitle(hidden)}: ${time}`}>
        {({ width, height, unit }) => {
          const [left, right, floor] = [0.8 * unit, width - Math.min(12 * unit, width / 3), height - 2.6 * unit];
          const highest = Math.log10(Math.max(seconds ?? 0, LANDMARKS.hour) / SECONDS.ms);
          const x = (units: number): number =>
            left + ((right - left) * (units - MIN_TIMED)) / Math.max(hidden - MIN_TIMED, 10);
          const y = (time: number): number => floor - ((floor - 1.5 * unit) * Math.log10(time / SECONDS.ms)) / highest;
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
              <path class="axis" d={`M0 ${floor}H${width}`} />
              {last && projected !== undefined && (
                <>
                  <path class="curve miss" d={`M${x(last.hidden)} ${y(last.seconds)}L${x(hidden)} ${y(projected)}`} />
                  <path class="miss-dot" d={dotPath([x(hidden), y(projected)], 0.5 * unit)} />
                </>
              )}
              <path
                class="area"
                d={measured.map((at) => dotPath([x(at.hidden), y(at.seconds)], 0.35 * unit)).join('')}
              />
              {(x(hidden) - left > 1.6 * unit ? [MIN_TIMED, hidden] : [hidden]).map((units) => (
                <text class="middle" x={x(units)} y={floor + 0.9 * unit}>
                  {units}
                </text>
              ))}
              <text class="tick middle" x={width / 2} y={height - 0.6 * unit}>
                {settingsText.names.hidden}
              </text>
            </>
          );
        }}
      </Figure>
    </Panel>
  );
}
