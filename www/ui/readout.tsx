import './readout.css';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Quantity } from '#engine';
import type { Colour } from './appearance.ts';
import { useFocus } from './context.ts';
import { formatWithError } from './format.ts';
import { shellText } from './text/shell.ts';

interface ReadoutProps {
  quantity: Quantity;
  /** With a colour, the readout is also its line's legend. */
  label?: string;
  colour?: Colour;
  dashed?: boolean;
  /** Nats unless given. */
  unit?: string;
  large?: boolean;
  part?: string;
  testId?: string;
}

/** A number with its error, its unit, and whether it is exact, an estimate or a bound. */
export function Readout({ quantity, label, colour, dashed, unit, large, part, testId }: ReadoutProps): JSX.Element {
  return (
    <p class={large ? 'readout large' : 'readout'} data-part={part}>
      {label && (
        <span class="readout-label">
          {colour && <Swatch colour={colour} dashed={dashed} />}
          {label}{' '}
        </span>
      )}
      <span data-testid={testId}>
        <Value text={formatWithError(quantity.value, quantity.standardError)} />{' '}
        <span class="note">
          {unit ?? shellText.nats}, {shellText.kinds[quantity.kind]}
        </span>
      </span>
    </p>
  );
}

/** A result. A lesson that points at it makes it large, and keeps what it was before the step beside it. */
export function Value({ text }: { text: string }): JSX.Element {
  const { hasRun } = useFocus();
  const earlier = useRef<string>(null);
  if (!hasRun.value) earlier.current = text;
  return (
    <span class="value">
      <b>{text}</b>
      {hasRun.value && earlier.current && (
        <>
          {' '}
          <span class="earlier">{shellText.was(earlier.current)}</span>
        </>
      )}
    </span>
  );
}

/** A piece of a chart's line. */
export function Swatch({ colour, dashed }: { colour: Colour; dashed?: boolean }): JSX.Element {
  return <i class="swatch" style={{ borderColor: `var(--${colour})`, borderStyle: dashed ? 'dotted' : 'solid' }} />;
}
