import { batch } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { methodSpec } from '#engine';
import { updatesPerSecond } from '../../engine/pace.ts';
import type { NumberParam } from '../../state/link/params.ts';
import { reducedMotion } from '../../ui/appearance.ts';
import { ControlBar, Counter, Transport } from '../../ui/control-bar.tsx';
import { bound, Choice, Select, Slider } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { Icon } from '../../ui/icon.tsx';
import { NumberField } from '../../ui/number-field.tsx';
import { Popover } from '../../ui/popover.tsx';
import { controlsText } from '../../ui/text/controls.ts';
import { settingsText } from '../../ui/text/settings.ts';
import { calmed } from '../../ui/use-query.ts';
import { useTimeline } from '../../ui/use-timeline.ts';
import { useSmallModels, type SmallModels } from './small-models.ts';
import { smallModelsText as text } from './text.ts';
import type { Shown } from './use-answer.ts';

/** How much playing lies between two pictures: with less, sampled arrows would strobe, and with more, curves jump. */
const STEP_SECONDS = { least: 0.1, most: 0.6 };
const SAMPLE_SIZES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];

/** A slider that stops at `stops`. A link may give a value between two of them. */
export function StopSlider(props: { param: NumberParam; label: string; stops: number[] }): JSX.Element {
  const { param, label, stops } = props;
  return (
    <Slider
      part={param.name}
      label={label}
      min={0}
      max={stops.length - 1}
      value={stops.findLastIndex((stop) => stop <= param.value)}
      valueText={formatCount(param.value)}
      onChange={(index) => (param.value = stops[index] ?? param.value)}
    />
  );
}

interface ControlsProps {
  /** What playing adds to. */
  counter: NumberParam;
  answer: Shown | undefined;
  children: ComponentChildren;
}

export function Controls({ counter, answer, children }: ControlsProps): JSX.Element {
  const { line, screen } = useSmallModels();
  const { playTo } = screen;
  const [count, goal] = [counter.value, Math.min(playTo.value, counter.max)];
  const isPlaying = count < goal;
  const stopAt = (updates: number): void =>
    batch(() => {
      playTo.value = 0;
      counter.value = updates;
    });
  // One phase alone counts on from the updates that were made with both.
  const first = counter === line.alone ? line.updates.value : 0;
  useTimeline(() => ({
    least: first,
    position: first + counter.value,
    most: first + counter.max,
    goTo: (update) => stopAt(update - first),
  }));
  const askedAt = useRef<number>(undefined);
  // Each answer sets off the next step, so nothing queues up. Slow pictures or reduced motion make the steps longer.
  // A layout effect ends with the render, so no step can slip in after a pause.
  useLayoutEffect(() => {
    if (!isPlaying) askedAt.current = undefined;
    if (!isPlaying || !answer?.done) return undefined;
    const spent = askedAt.current === undefined ? 0 : (performance.now() - askedAt.current) / 1000;
    const pace = updatesPerSecond('auto', count);
    const { least, most } = STEP_SECONDS;
    const stride = Math.ceil(pace * (reducedMotion.peek() ? calmed(most) : Math.min(Math.max(spent, least), most)));
    const advance = (): void => {
      askedAt.current = performance.now();
      if (count + stride < goal) counter.value = count + stride;
      else stopAt(goal);
    };
    const timer = setTimeout(advance, 1000 * (stride / pace - spent));
    return () => clearTimeout(timer);
  }, [answer?.picture, answer?.done, goal, counter]);
  const play = (): void =>
    batch(() => {
      if (count === counter.max) counter.value = 0;
      playTo.value = counter.max;
    });

  return (
    <ControlBar isStale={answer?.isStale ?? false}>
      <Transport
        isPlaying={isPlaying}
        isAtEnd={count === counter.max}
        onPlay={isPlaying ? () => stopAt(count) : play}
        onStep={() => stopAt(count + 1)}
        onReset={() => stopAt(0)}
      >
        <Counter
          label={answer?.done === false && !isPlaying ? controlsText.replaying : controlsText.updates}
          value={formatCount(answer?.updates ?? 0)}
          isBusy={!answer?.done}
        />
      </Transport>
      <div class="small-models-settings">{children}</div>
    </ControlBar>
  );
}

type MethodParams = Pick<SmallModels['line'], 'method' | 'k'>;

export function MethodFields({ method, k }: MethodParams): JSX.Element {
  return (
    <>
      <Select {...bound(method)} label={settingsText.names.method} options={text.methods} />
      {methodSpec(method.value).uses.includes('k') && <NumberField param={k} label={text.trainingK} />}
    </>
  );
}

interface LineControlsProps {
  answer: Shown | undefined;
  counter?: NumberParam;
  /** Called when the distribution becomes the drawn one, and nothing has been drawn yet. */
  onDraw?: () => void;
  children?: ComponentChildren;
}

/** The bar of the five views that share one model. */
export function LineControls({ answer, counter, onDraw, children }: LineControlsProps): JSX.Element {
  const { line } = useSmallModels();
  const { names } = settingsText;
  const { uses } = methodSpec(line.method.value);
  return (
    <Controls counter={counter ?? line.updates} answer={answer}>
      {children}
      <Select
        {...bound(line.distribution)}
        label={text.distribution}
        options={text.distributions}
        onChange={(name) =>
          batch(() => {
            if (name === 'drawn' && line.drawing.value === line.drawing.fallback) onDraw?.();
            line.distribution.value = name;
          })
        }
      />
      <Choice {...bound(line.bins)} showLabel label={text.bins} options={{ 32: '32', 64: '64' }} />
      <StopSlider param={line.samples} label={text.samples} stops={SAMPLE_SIZES} />
      <MethodFields method={line.method} k={line.k} />
      <Popover part="more-settings" label={settingsText.more} button={<Icon name="sliders" />}>
        <div class="small-models-more">
          <NumberField param={line.hidden} label={names.hidden} />
          <NumberField param={line.rate} label={names.rate} />
          <NumberField param={line.initialSpread} label={names.initialSpread} />
          <NumberField param={line.seed} label={names.seed} />
          {uses.includes('chains') && <NumberField param={line.chains} label={text.particles} />}
          {uses.includes('burnIn') && <NumberField param={line.burnIn} label={text.burnIn} />}
          {uses.includes('layout') && <Select {...bound(line.layout)} label={text.layout} options={text.layouts} />}
          <p class="note">{text.replays}</p>
        </div>
      </Popover>
    </Controls>
  );
}
