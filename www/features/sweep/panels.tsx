import type { JSX } from 'preact';
import { meanOf, type Quantity } from '#engine';
import { areComparable, isFinished, tableOf, type Score, type Trial } from '../../engine/sweep.ts';
import type { Sweep } from '../../state/compare/sweep.ts';
import { RUN_COLOURS, type Colour } from '../../ui/appearance.ts';
import { useParams, useSurroundings } from '../../ui/context.ts';
import { Select } from '../../ui/fields.tsx';
import { formatCount, formatNumber } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Popover } from '../../ui/popover.tsx';
import { ZLink } from '../../ui/run/z-link.tsx';
import { measuresText } from '../../ui/text/measures.ts';
import { Band, Chart, Curve, Dots, Legend, lineOf, Plot, type Key, type Range } from '../../ui/plot/index.ts';
import { describeSetting, settingsText } from '../../ui/text/settings.ts';
import { shellText } from '../../ui/text/shell.ts';
import { VIEW } from './params.ts';
import { sweepText as text } from './text.ts';

const MEASURES = {
  kl: (score: Score) => score.klDataModel,
  likelihood: (score: Score) => score.logLikelihood.value,
  'held-out': (score: Score) => score.heldOutLogLikelihood?.value,
};

interface Series {
  style: Key;
  /** The scores of each seed that has finished. A mean over a changing set of seeds would have steps in it. */
  runs: Score[][];
}

function useSeries(sweep: Sweep): {
  all: Series[];
  measure: keyof typeof MEASURES;
  offered: (keyof typeof MEASURES)[];
  /** Whether the values' scores may share an axis. */
  isRanked: boolean;
} {
  const [{ name, values }, wanted] = [sweep.variation.value, useParams(VIEW).measure.value];
  const all = sweep.trials.value.map((trials, index) => {
    const started = trials.map(sweep.scoresOf).filter((scores) => scores !== undefined);
    const label = describeSetting(name, values[index] ?? '');
    return {
      style: { label, colour: RUN_COLOURS[index % RUN_COLOURS.length] ?? 'ink', dashed: index >= RUN_COLOURS.length },
      runs: started.some(isFinished) ? started.filter(isFinished) : started.slice(0, 1),
    };
  });
  const hasHeldOut = all.some(({ runs }) => runs[0]?.[0]?.heldOutLogLikelihood);
  const offered = hasHeldOut ? (['kl', 'likelihood', 'held-out'] as const) : (['kl', 'likelihood'] as const);
  const measure = wanted === 'held-out' && !hasHeldOut ? 'likelihood' : wanted;
  return { all, offered: [...offered], measure, isRanked: areComparable([name], measure === 'held-out') };
}

function valuesOf(scores: (Score | undefined)[], measure: keyof typeof MEASURES): number[] {
  return scores.flatMap((score) => (score && MEASURES[measure](score)) ?? []);
}

const meanOver = (values: number[]): Quantity | undefined =>
  values.length > 0 ? meanOf(Float64Array.from(values)) : undefined;

export function CurvesPanel({ sweep }: { sweep: Sweep }): JSX.Element {
  const [{ all, measure, offered, isRanked }, view] = [useSeries(sweep), useParams(VIEW)];
  const measured = all.flatMap(({ runs }) => runs.flat().map(({ update }) => update));
  const x = [...new Set([0, sweep.params.until.value, ...measured])].sort((a, b) => a - b);
  const lines = all.map(({ style, runs }) => {
    const scoresAt = (update: number): (Score | undefined)[] =>
      runs.map((run) => run.find((score) => score.update === update));
    return lineOf(
      x.map((update) => meanOver(valuesOf(scoresAt(update), measure))),
      style,
    );
  });
  const tools = (
    <>
      <Select
        part="measure"
        label={text.measure}
        value={measure}
        options={offered.map((name) => [name, text.measures[name]] as const)}
        onChange={(name) => (view.measure.value = name)}
      />
      <Export sweep={sweep} name="rbm-sweep-curves.csv" take={(scores) => scores} />
    </>
  );
  const chartOf = (shown: typeof lines): JSX.Element => (
    <>
      <Legend keys={shown} />
      <Chart label={text.curves} x={x} lines={shown} xLabel={shellText.update} yLabel={text.measures[measure]} logX />
    </>
  );
  return (
    <Panel part="curves" title={text.curves} caption={text.curvesCaption} tools={tools}>
      {isRanked ? (
        chartOf(lines)
      ) : (
        <div class="sweep-apart">
          {lines.map((line) => (
            <div key={line.label}>{chartOf([line])}</div>
          ))}
        </div>
      )}
    </Panel>
  );
}

/** A row for each value, since values may be words, or numbers of any spacing. */
export function ResultsPanel({ sweep }: { sweep: Sweep }): JSX.Element {
  const [{ all, measure, isRanked }, { name }] = [useSeries(sweep), sweep.variation.value];
  const ends = all.map(({ runs }) => runs.filter(isFinished).map((scores) => scores.at(-1) as Score));
  const values = ends.map((scores) => valuesOf(scores, measure));
  const range = [Math.min(...values.flat(), measure === 'kl' ? 0 : Infinity), Math.max(...values.flat())] as const;
  const isExact = ends.flat().every(({ logLikelihood }) => logLikelihood.kind === 'exact');
  const caption = isRanked ? text.resultsCaption : text.unranked(name === 'labelUnits');
  const { fadeTo } = sweep.shared.value;
  const isCutShort = name !== 'fadeTo' && fadeTo > 0 && fadeTo < sweep.params.until.value;
  return (
    <Panel
      part="results"
      title={text.results(text.measures[measure], isCutShort ? formatCount(fadeTo) : undefined)}
      caption={ends.flat().length > 0 ? `${caption} ${text.scoresAre(isExact)}` : caption}
      tools={
        <Export sweep={sweep} name="rbm-sweep.csv" take={(scores) => (isFinished(scores) ? scores.slice(-1) : [])} />
      }
    >
      <dl class="sweep-results" aria-label={settingsText.names[name]}>
        {all.map(({ style }, index) => {
          const { value, standardError = 0 } = meanOver(values[index] ?? []) ?? {};
          const first = sweep.trials.value[index]?.[0];
          return (
            <div>
              <dt>{style.label}</dt>
              <dd class="track" aria-hidden="true">
                {isRanked && <Track values={values[index] ?? []} range={range} colour={style.colour} />}
              </dd>
              <dd data-testid="result">
                <b>{value === undefined ? '…' : formatNumber(value)}</b>
                {standardError > 0 && <span class="note"> ± {formatNumber(standardError, 1)}</span>}
                {!isExact && first && (
                  <Popover
                    label={measuresText.howMeasured(style.label)}
                    buttonClass="quiet"
                    button={<Icon name="formula" />}
                  >
                    <p class="small-print">
                      {text.firstSeed} <ZLink plan={{ settings: first.settings, at: first.updates }} />
                    </p>
                  </Popover>
                )}
              </dd>
            </div>
          );
        })}
      </dl>
      {ends.flat().some(({ doubts }) => doubts.length > 0) && (
        <p class="note" data-part="doubts">
          {text.doubts}
        </p>
      )}
    </Panel>
  );
}

/** A dot for each seed, and a bar at their mean with a band of one standard error. */
function Track({ values, range, colour }: { values: number[]; range: Range; colour: Colour }): JSX.Element {
  const { value, standardError = 0 } = meanOver(values) ?? {};
  return (
    <Plot x={{ range, ticks: [] }} y={{ range: [-1, 1], ticks: [[0, '']] }} margins={() => ({ top: 0, bottom: 0 })}>
      {value !== undefined && (
        <>
          <Band x={[value - standardError, value + standardError]} low={[-1, -1]} high={[1, 1]} colour={colour} />
          <Curve x={[value, value]} values={[-1, 1]} colour={colour} />
        </>
      )}
      {values.map((each) => (
        <Dots x={[each]} values={[0]} colour={colour} opacity={0.55} radius={0.35} />
      ))}
    </Plot>
  );
}

type ExportProps = { sweep: Sweep; name: string; take: (scores: Score[]) => Score[] };

function Export({ sweep, name, take }: ExportProps): JSX.Element {
  const { shell } = useSurroundings();
  const trials = sweep.trials.value.flat();
  const scoresOf = (trial: Trial): Score[] => take(sweep.scoresOf(trial) ?? []);
  const isEmpty = trials.every((trial) => scoresOf(trial).length === 0);
  const save = (): void => shell.download([name, tableOf(sweep.variation.value, trials, scoresOf)]);
  return (
    <button data-part="export" disabled={isEmpty} onClick={save}>
      <Icon name="download" /> {text.export}
    </button>
  );
}
