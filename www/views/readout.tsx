import './readout.css';
import type { JSX } from 'preact';
import type { Quantity } from '#engine';
import { shellText } from '../locales/shell.ts';
import type { Colour } from '../state/appearance.ts';
import { formatWithError } from './format.ts';

interface ReadoutProps {
  quantity: Quantity;
  /** With a colour, the readout is also its line's legend. */
  label?: string;
  colour?: Colour;
  dashed?: boolean;
  /** Nats unless given. */
  unit?: string;
  large?: boolean;
  testId?: string;
}

/** A number with its error, its unit, and whether it is exact, an estimate or a bound. */
export function Readout({ quantity, label, colour, dashed, unit, large, testId }: ReadoutProps): JSX.Element {
  return (
    <p class={large ? 'readout large' : 'readout'}>
      {label && (
        <span class="readout-label">
          {colour && <Swatch colour={colour} dashed={dashed} />}
          {label}{' '}
        </span>
      )}
      <span data-testid={testId}>
        <b>{formatWithError(quantity.value, quantity.standardError)}</b>{' '}
        <span class="note">
          {unit ?? shellText.nats}, {shellText.kinds[quantity.kind]}
        </span>
      </span>
    </p>
  );
}

/** A piece of a chart's line. */
export function Swatch({ colour, dashed }: { colour: Colour; dashed?: boolean }): JSX.Element {
  return <i class="swatch" style={{ borderColor: `var(--${colour})`, borderStyle: dashed ? 'dotted' : 'solid' }} />;
}
