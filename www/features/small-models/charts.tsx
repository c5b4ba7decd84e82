// The screen's kinds of plot, and the slider that picks a k on one of them.
import type { JSX } from 'preact';
import type { Param } from '../../state/link/params.ts';
import { useFocus, useWorkspace } from '../../ui/context.ts';
import { Slider } from '../../ui/fields.tsx';
import { largest } from '../../ui/palette.ts';
import { bins, Chart, type Axis, type ChartSpec, type Key, type Line, type Pen } from '../../ui/plot/index.ts';
import { controlsText } from '../../ui/text/controls.ts';
import { useSmallModels } from './small-models.ts';
import { smallModelsText } from './text.ts';

/** The axes of a distribution over bins. */
export function binAxes(count: number, top: number, name = smallModelsText.probability): Record<'x' | 'y', Axis> {
  return { x: { range: bins(count), ticks: [] }, y: { range: [0, top], name } };
}

/** The model's own distribution is drawn alike in every view. */
export const modelCurve = (): Key & Pen => ({ label: smallModelsText.model, colour: 'accent', width: 0.28 });

type OverUpdatesProps = Omit<ChartSpec, 'x' | 'xLabel'> & { history: { update: number }[] };

export function OverUpdates({ history, ...spec }: OverUpdatesProps): JSX.Element {
  // A lesson has a button of its own for that.
  const hint = !useWorkspace().isLesson && history.length === 1 ? smallModelsText.pressPlay : undefined;
  const x = history.map(({ update }) => update);
  return <Chart logX {...spec} x={x} xLabel={controlsText.updates} xIncludes={[10]} hint={hint} />;
}

export function chosenK(steps: Param<string>): number {
  return steps.value === 'all' ? Infinity : Number(steps.value);
}

/** The first of `ks` that reaches the chosen k, or else the last. */
export function chosenRung(steps: Param<string>, ks: readonly number[]): number {
  const rung = ks.findIndex((k) => k >= chosenK(steps));
  return rung < 0 ? ks.length - 1 : rung;
}

export function KSlider({ ks }: { ks: readonly number[] }): JSX.Element {
  const { steps } = useSmallModels().line;
  const rung = chosenRung(steps, ks);
  return (
    <div class="k-slider">
      <Slider
        part={steps.name}
        label={smallModelsText.steps.slider}
        min={0}
        max={ks.length - 1}
        value={rung}
        valueText={`k = ${ks[rung] === Infinity ? '∞' : ks[rung]}`}
        onChange={(index) => (steps.value = ks[index] === Infinity ? 'all' : String(ks[index]))}
      />
    </div>
  );
}

interface AgainstKProps {
  label: string;
  ks: readonly number[];
  lines: Line[];
  yLabel?: string;
  /** How far each k still is from the end. The chart stops once nothing more happens. */
  remaining: readonly number[];
}

export function AgainstK({ ks, lines, remaining, ...spec }: AgainstKProps): JSX.Element {
  const [{ steps }, { isHidden }] = [useSmallModels().line, useFocus()];
  const chosen = ks[chosenRung(steps, ks)] ?? 0;
  const isSettled = (k: number, rung: number): boolean =>
    k >= Math.max(10, chosen === Infinity ? 0 : chosen) && (remaining[rung] ?? 0) <= 1e-3 * largest(remaining);
  const x = ks.slice(0, ks.findIndex(isSettled) + 1 || undefined).filter(Number.isFinite);
  // The axes are those of the whole chart, so that they hold still when a lesson reveals the rest.
  const known = isHidden('later-steps') ? chosenRung(steps, ks) + 1 : x.length;
  const shown = lines.map((series) => ({
    ...series,
    dots: !series.dashed || known === 1,
    values: x.map((_, rung) => (rung < known ? series.values[rung] : undefined)),
  }));
  const highest = largest(...lines.map(({ values }) => x.map((_, rung) => values[rung] ?? 0)));
  return <Chart {...spec} x={x} lines={shown} marks={[{ x: chosen }]} xLabel="k" logX yIncludes={[0, highest]} />;
}
