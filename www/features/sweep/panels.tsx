import type { JSX } from 'preact';
import { meanOf, type Quantity } from '#engine';
import { areComparable, isFinished, tableOf, type Score, type Trial } from '../../engine/sweep.ts';
import type { Sweep } from '../../state/compare/sweep.ts';
import { RUN_COLOURS, type Colour } from '../../ui/appearance.ts';
import { Chart, lineOf, Swatch } from '../../ui/plot/index.ts';
import { useParams, useSurroundings } from '../../ui/context.ts';
import { Select } from '../../ui/fields.tsx';
import { formatCount, formatNumber } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { Panel } from '../../ui/panel.tsx';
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
  style: { label: string; colour: Colour; dashed: boolean };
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
      <p class="sweep-legend">
        {shown.map(({ label, colour, dashed }) => (
          <span>
            <Swatch colour={colour} dashed={dashed} /> {label}
          </span>
        ))}
      </p>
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
  const [low, high] = [Math.min(...values.flat(), measure === 'kl' ? 0 : Infinity), Math.max(...values.flat())];
  const place = (value: number): string => `${high > low ? (100 * (value - low)) / (high - low) : 50}%`;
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
          return (
            <div style={{ '--colour': `var(--${style.colour})` }}>
              <dt>{style.label}</dt>
              {isRanked && value !== undefined ? (
                <dd class="track" aria-hidden="true">
                  <u style={{ '--from': place(value - standardError), '--to': place(value + standardError) }} />
                  <b style={{ left: place(value) }} />
                  {values[index]?.map((each) => (
                    <i style={{ left: place(each) }} />
                  ))}
                </dd>
              ) : (
                <dd class={isRanked ? 'track' : undefined} aria-hidden="true" />
              )}
              <dd data-testid="result">
                <b>{value === undefined ? '…' : formatNumber(value)}</b>
                {standardError > 0 && <span class="note"> ± {formatNumber(standardError, 1)}</span>}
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

function Export({
  sweep,
  name,
  take,
}: {
  sweep: Sweep;
  name: string;
  take: (scores: Score[]) => Score[];
}): JSX.Element {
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
