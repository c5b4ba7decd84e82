// The bar above a screen's panels, and the parts of it that every screen has.
import './control-bar.css';
import './folding.css';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { isNarrow } from './appearance.ts';
import { IconButton } from './button.tsx';
import { useFocus, usePage, usePresenting } from './context.ts';
import { Icon } from './icon.tsx';
import { controlsText } from './text/controls.ts';

/** A shorter wait than this would only make the panels flicker. */
const NOTICEABLE_MILLISECONDS = 200;

interface ControlBarProps {
  /** The panels below still show the results of earlier settings. They fade, and the bar shows that it is busy. */
  isStale: boolean;
  label?: string;
  class?: string;
  children: ComponentChildren;
}

/** On a phone and in presenter mode, a bar with a `Transport` folds its settings behind a button. */
export function ControlBar({ isStale, label = controlsText.region, children, ...bar }: ControlBarProps): JSX.Element {
  const [hasLasted, setLasted] = useState(false);
  const [isUnfolded, setUnfolded] = useState(false);
  const [isPresenting, { spotlight, only }] = [usePresenting(), useFocus()];
  // A lesson or a link has already chosen which settings to show.
  const folds = (isNarrow.value || isPresenting) && !spotlight.value && !only.value;
  useEffect(() => {
    if (!isStale) return setLasted(false);
    const timer = setTimeout(() => setLasted(true), NOTICEABLE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [isStale]);
  return (
    <section
      class={bar.class ?? 'run-controls'}
      aria-label={label}
      aria-busy={isStale}
      data-stale={(isStale && hasLasted) || undefined}
    >
      {folds && (
        <button class="unfold" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
          <Icon name="sliders" /> {controlsText.settings}
        </button>
      )}
      {children}
    </section>
  );
}

interface TransportProps {
  isPlaying: boolean;
  onPlay: () => void;
  onStep?: () => void;
  onReset: () => void;
  /** There is no next step. */
  isAtEnd?: boolean;
  words?: { step: string; reset: string };
  class?: string;
  children: ComponentChildren;
}

/** Play, step and reset, followed by whatever shows how far they have got. */
export function Transport(props: TransportProps): JSX.Element {
  const { isPlaying, onPlay, onStep, onReset, isAtEnd, words = controlsText, children } = props;
  const { unsettled } = usePage();
  useLayoutEffect(() => (isPlaying ? unsettled.begin() : undefined), [isPlaying]);
  const action = isPlaying ? 'pause' : 'play';
  return (
    <div class={`transport ${props.class ?? ''}`}>
      <IconButton
        class="primary play"
        part="play"
        data-testid="play"
        icon={action}
        label={controlsText[action]}
        onClick={onPlay}
      />
      {onStep && <IconButton part="step" icon="step" label={words.step} disabled={isAtEnd} onClick={onStep} />}
      <IconButton part="reset" icon="reset" label={words.reset} onClick={onReset} />
      {children}
    </div>
  );
}

interface CounterProps {
  label: ComponentChildren;
  value: string;
  part?: string;
  testId?: string;
  isBusy?: boolean;
}

export function Counter({ label, value, part = 'updates', testId, isBusy }: CounterProps): JSX.Element {
  return (
    <p class="field counter" data-part={part} aria-busy={isBusy}>
      <span class="field-label">{label}</span>
      <b data-testid={testId}>{value}</b>
    </p>
  );
}
